/** A Prolific study on the real web server, with made-up ids. Its people know only what their tabs show. */
import { expect, onTestFinished } from 'vitest';
import { SECOND } from '../../../../src/base/time.js';
import { buttonsOf } from '../../../../src/chat/plain-text.js';
import { textOf, type User } from '../../../bot/rig.js';
import { type Guest, WebRig } from '../web-rig.js';

export const EXITS = {
  finished: { code: 'FINISHED' },
  noConsent: { code: 'NOCONSENT' },
  failedQuiz: { code: 'FAILEDQUIZ', cents: 25 },
  unmatched: { code: 'UNMATCHED', cents: 100 },
  partnerLeft: { code: 'PARTNERLEFT', cents: 50 },
};

export const protocolWith = (prolific: object, rest: object = {}) => ({
  preset: 'study',
  modes: ['none', 'none'],
  mustOffer: false,
  quiz: [{ id: 'sum', text: 'Two and two?', choices: ['Four', 'Five'], answer: 'Four', why: 'Count them.' }],
  quizTries: 1,
  survey: [],
  ratings: [],
  pay: { baseCents: 400, bonus: 'mean', rate: 1 },
  prolific: { trios: 1, waitMinutes: 5, waitCentsPerMinute: 12, checkSeconds: 30, exits: EXITS, ...prolific },
  ...rest,
});

export const madeUpId = (number: number) => `abcdef${number.toString(16).padStart(18, '0')}`;
export const shown = (guest: Guest) => textOf(guest.current.card);
export const offers = (guest: Guest, label: string) =>
  buttonsOf(guest.current.card).some((each) => each.label === label);

export class Study {
  readonly ids = new Map<Guest, string>();
  link = '';

  constructor(
    readonly rig: WebRig,
    readonly host: User,
  ) {}

  static async open(protocol: object) {
    const rig = new WebRig();
    await rig.boot();
    onTestFinished(() => rig.stop());
    const study = new Study(rig, rig.user('Host'));
    const { host } = study;
    await host.type('/chips class open study');
    await host.fill('Change protocol', {}, { file: { name: 'protocol.json', text: JSON.stringify(protocol) } });
    await host.press('Guests');
    await host.press('Let guests in');
    study.link = /http\S+study=\S+/.exec(host.text)[0];
    return study;
  }

  static async started(protocol: object) {
    const study = await Study.open(protocol);
    await study.host.press('Start');
    return study;
  }

  /** As Prolific fills it in. */
  linkFor(id: string) {
    return this.link
      .replace('{{%PROLIFIC_PID%}}', id)
      .replace('{{%STUDY_ID%}}', 'f'.repeat(24))
      .replace('{{%SESSION_ID%}}', 'e'.repeat(24));
  }

  begin(guest: Guest, participant: string) {
    const query = new URL(this.linkFor(participant)).searchParams;
    const [key, study, session] = ['study', 'STUDY_ID', 'SESSION_ID'].map((name) => query.get(name));
    return guest.ask('/study', { key, participant, study, session });
  }

  /** Someone new opens the link, and presses these buttons. */
  async arrive(labels = ['I agree', 'Got it', 'Four']) {
    const guest = this.rig.stranger();
    this.ids.set(guest, madeUpId(this.ids.size));
    const { status, text } = await this.begin(guest, this.ids.get(guest));
    expect(status, text).toBe(200);
    await this.rig.bot.idle();
    await guest.connect();
    for (const label of labels) await guest.press(label);
    return guest;
  }

  async seatTrio() {
    const trio = [await this.arrive(), await this.arrive(), await this.arrive()];
    for (const guest of trio) await guest.press('I’m here');
    return trio;
  }

  /** They pass, decline and skip, or with `trade` offer and accept, until the test is met. */
  async play(guests: Guest[], done: () => boolean, trade = false) {
    for (let guard = 0; !done(); guard += 1) {
      if (guard > 300) throw new Error(`The study has stalled at:\n${guests.map(shown).join('\n\n')}`);
      for (const guest of guests) {
        const label = [trade ? 'Accept' : 'Decline', 'Decline', 'Pass', 'Skip', '1'].find((each) =>
          offers(guest, each),
        );
        if (label === 'Pass' && trade) await guest.say('/chips offer 1 green for 1 red');
        else if (label) await guest.press(label);
        if (trade && guest.find('Send anyway')) await guest.press('Send anyway');
      }
      await this.rig.pass(2 * SECOND);
    }
  }

  playOut(guests: Guest[], trade = false) {
    return this.play(guests, () => guests.every((guest) => shown(guest).startsWith('Thank you')), trade);
  }

  async restart(downMs: number) {
    const open = this.rig.guests.filter((guest) => guest.isOpen);
    await this.rig.restart(downMs);
    for (const guest of open) await guest.connect();
    await this.rig.settle();
  }

  async stored() {
    const { streams, notes } = this.rig.world.store;
    const heads = await streams.list({});
    const events = await Promise.all(heads.map(({ id }) => this.rig.events(id)));
    const kept = await Promise.all(heads.map(({ id }) => notes.list(id)));
    return { events: JSON.stringify(events), notes: JSON.stringify(kept) };
  }
}
