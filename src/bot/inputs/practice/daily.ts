/** Playing the deal of the day, and comparing and sharing the result. */
import type { Card } from '../../../chat/card.js';
import { ChatError } from '../../../chat/port.js';
import { UserError } from '../../../chat/user-error.js';
import { dailyOpening } from '../../../practice/daily.js';
import type { DailyClick } from '../../../screens/ids/daily-ids.js';
import {
  copyCard,
  type DailyResult,
  dailyIntroCard,
  dailyResultCard,
  shareCard,
  shareReply,
} from '../../../screens/practice/daily.js';
import { refusalCard } from '../../../screens/table/refusals.js';
import { gameOnCard } from '../../../screens/table/replies.js';
import { UNKNOWN_BUTTON } from '../../../screens/trouble.js';
import type { Person } from '../../../store/store.js';
import { dailyOf, dailyResultOf, dailyTableId, dayOf, setListed } from '../../context/daily.js';
import { recordOf } from '../../context/practice.js';
import type { Caller } from '../caller.js';
import { showTable } from '../table/playing.js';
import { requireFreeFor } from '../whereabouts.js';
import { practisingPerson, replaceCard } from './whereabouts.js';

/** Shows wherever the person has got to today: the invitation, their game or their result. */
async function showDaily(caller: Caller, person: Person): Promise<void> {
  const { services } = caller;
  const day = dayOf(services.clock.now());
  const table = await services.tables.read(dailyTableId(person.id, day));
  if (table?.end === null) return showTable(caller, { table, person });
  const result = await dailyResultOf(services, person, day);
  const playedYesterday = Boolean((await services.tables.read(dailyTableId(person.id, day - 1)))?.end);
  await caller.reply(result === null ? dailyIntroCard(day, playedYesterday) : dailyResultCard(result));
}

export async function sendDaily(caller: Caller): Promise<void> {
  await showDaily(caller, await practisingPerson(caller));
}

async function play(caller: Caller, person: Person, day: number): Promise<void> {
  const { services } = caller;
  const id = dailyTableId(person.id, day);
  const isToday = (): boolean => day === dayOf(services.clock.now());
  if (!isToday() || (await services.tables.read(id)) !== null) return showDaily(caller, person);
  await requireFreeFor(caller, 'live', null);
  const daily = await dailyOf(services, person, day);
  if (!isToday()) return showDaily(caller, person);
  const { refusal } = await services.tables.act(id, { kind: 'open', ...dailyOpening(daily, id, person) });
  if (refusal !== null) await caller.reply(refusalCard(id, refusal));
  // A browser's board says it all.
  else if (person.platform !== 'web') await caller.reply(gameOnCard(id, caller.input.direct));
}

/** Posts a result in the channel, once. False in a DM, and wherever that cannot be done. */
async function postResult({ services, input }: Caller, person: Person, result: DailyResult): Promise<boolean> {
  const { store, ports, clock } = services;
  const key = `shared:${result.table}`;
  const port = ports.get(person.platform);
  if (input.direct || port === undefined || (await store.practice.get(key)) !== null) return false;
  try {
    const render = (): Card => shareCard(result, person.name);
    await port.send({ kind: 'place', place: input.place }, { key, priority: 'result', render });
  } catch (error) {
    if (error instanceof ChatError) return false;
    throw error;
  }
  await store.practice.save(recordOf({ id: key, topic: 'shared', streamId: result.table, at: clock.now() }, true));
  return true;
}

export async function pressDaily(caller: Caller, { verb, day, person: owner }: DailyClick): Promise<void> {
  if (verb === 'play') return play(caller, await practisingPerson(caller), day);
  // A result can arrive in a Discord DM, which does not say which server it is from.
  const person =
    owner === null ? await practisingPerson(caller) : (await caller.people()).find(({ id }) => id === owner);
  const result = person && (await dailyResultOf(caller.services, person, day));
  if (!person || !result) throw new UserError(UNKNOWN_BUTTON);
  switch (verb) {
    case 'result':
      return void (await caller.reply(dailyResultCard(result)));
    case 'share':
      if (person.platform === 'web') return void (await caller.reply(copyCard(result)));
      return void (await caller.reply(shareReply(result, await postResult(caller, person, result))));
    case 'list':
    case 'unlist':
      await setListed(caller.services, person, verb === 'list');
      return replaceCard(caller, dailyResultCard({ ...result, listed: verb === 'list' }));
  }
}
