/** One handler for each action that `screens/class/desk-actions.ts` declares. The sender is known to be a host. */

import type { Submission } from '../../../chat/input.js';
import type { HostAction } from '../../../classroom/commands.js';
import { dissolveCard } from '../../../screens/class/course.js';
import { confirmCard } from '../../../screens/class/desk.js';
import type { FormVerb, HostVerb } from '../../../screens/class/desk-actions.js';
import { CANCELLED, PAUSED, RESUMED } from '../../../screens/class/host-replies.js';
import { classGathering } from '../../context/guests/door.js';
import type { Caller } from '../caller.js';
import { showDoor } from '../guests/clicks.js';
import { sendGradebook, sendWeeks } from './course-reports.js';
import { dissolveCourse, hostedCourse, hostedList, showCourse } from './courses.js';
import { addCohost, addTime, broadcast, configure, removeStudent, setFinish, setKeep } from './desk-forms.js';
import { extendHomework, showFinishers } from './homework.js';
import { actAsHost, type Hosted } from './host.js';
import { deleteHosted, listClasses, showDesk, startClass } from './hosting.js';
import { grades, key, pay } from './ledgers.js';
import { uploadRoster } from './list-upload.js';
import { sendData, sendDebrief, sendProtocol, sendResults } from './reports.js';
import { attendance, matchStudent } from './rosters.js';

type ButtonHandler = (caller: Caller, hosted: Hosted) => Promise<unknown>;
type FormHandler = (caller: Caller, hosted: Hosted, form: Submission) => Promise<unknown>;

function actAndSay(action: HostAction, words: string): ButtonHandler {
  return async (caller, hosted) => {
    await actAsHost(caller, hosted, action);
    await caller.reply(words);
  };
}

function askFirst(verb: 'cancel' | 'delete'): ButtonHandler {
  return (caller, { classroom }) => caller.reply(confirmCard(classroom.id, classroom.protocol.title, verb));
}

/** A class in a course has no list of its own, so a form about the list is handled for the course. */
function onTheList(handler: FormHandler): FormHandler {
  return async (caller, hosted, form) => handler(caller, await hostedList(caller, hosted), form);
}

export const DESK_HANDLERS: Readonly<Record<HostVerb, ButtonHandler> & Record<FormVerb, FormHandler>> = {
  finishers: showFinishers,
  extend: extendHomework,
  start: startClass,
  settings: configure,
  pause: actAndSay({ kind: 'pause' }, PAUSED),
  resume: actAndSay({ kind: 'resume' }, RESUMED),
  time: addTime,
  finish: setFinish,
  debrief: (caller, hosted) => sendDebrief(caller, hosted, false),
  'debrief!': (caller, hosted) => sendDebrief(caller, hosted, true),
  grades: (caller, hosted) => sendResults(caller, hosted, grades),
  pay: (caller, hosted) => sendResults(caller, hosted, pay),
  export: sendData,
  key: (caller, hosted) => sendResults(caller, hosted, key),

  who: async (caller, { classroom }) => caller.reply(await attendance(caller.services, classroom)),
  roster: onTheList(uploadRoster),
  match: onTheList(matchStudent),
  cohost: addCohost,
  guests: (caller, { classroom }) => showDoor(caller, classGathering(classroom), 'renew'),
  others: listClasses,

  course: showCourse,
  gradebook: sendGradebook,
  weeks: sendWeeks,
  dissolve: async (caller, hosted) => caller.reply(dissolveCard((await hostedCourse(caller, hosted)).classroom)),
  'dissolve!': dissolveCourse,
  desk: showDesk,
  remove: removeStudent,
  protocol: sendProtocol,
  say: broadcast,
  keep: setKeep,
  cancel: askFirst('cancel'),
  'cancel!': actAndSay({ kind: 'cancel' }, CANCELLED),
  delete: askFirst('delete'),
  'delete!': deleteHosted,
};
