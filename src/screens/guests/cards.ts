/** What a host, or a guest, reads about joining from a browser. */

import {
  type Attachment,
  type Block,
  type Button,
  bold,
  buttons,
  type Card,
  lines,
  link,
  note,
  text,
} from '../../chat/card.js';
import type { Form } from '../../chat/form.js';
import type { Invitation } from '../../chat/scene.js';
import { guestButtonId } from '../ids/guest-ids.js';
import { studyLinkBlock } from '../prolific/host.js';
import { clipped, counted } from '../words.js';
import { WORDS } from './page-words.js';

/** The most that a select can hold. With more guests, the host types a name. */
const MOST_CHOICES = 25;

export const NO_SITE =
  'Guests need the browser table, which is off. Whoever runs this bot can turn it on with WEB_PORT.';
export const ONLY_OPENER = 'Only whoever opened this table can let guests in.';
export const DOOR_CLOSED = 'It is too late to join this one.';
export const NO_SUCH_GUEST = 'No guest here has that name.';
export const SEAT_NOT_YOURS_TO_GIVE =
  'You can’t give this seat back: you are playing too, or this guest hosts or plays somewhere else. They can join again under another name.';
export const NOT_A_BROWSER = 'Only a seat in a browser can move to another device.';

export interface Guest {
  readonly id: string;
  readonly name: string;
}

export function inviteButton(stream: string): Button {
  return { id: guestButtonId({ verb: 'open', stream }), label: 'Let guests in' };
}

function qrFile(bytes: Uint8Array): Attachment {
  return { name: 'qr-code.png', bytes, alt: WORDS.qrCode };
}

const THIS_MACHINE =
  'Only this machine can open that address. For phones, start Chiptable with WEB_HOST=0.0.0.0, or set WEB_URL.';

function waysIn({ address, code, link: url }: Invitation): Block[] {
  const isLocal = /^http:\/\/(127\.[\d.]+|localhost|\[::1\])(:|$)/.test(address);
  return [
    lines([`${WORDS.joinAt} `, { code: address }], [`${WORDS.withCode} `, bold(code)], ['Or open ', link(url)]),
    ...(isLocal ? [note(THIS_MACHINE)] : []),
  ];
}

interface Door {
  readonly stream: string;
  readonly kind: 'class' | 'table';
  readonly takesPeople: boolean;
  readonly open: (Invitation & { readonly qr: Uint8Array }) | null;
  readonly guests: readonly Guest[];
  /** For a Prolific study, the link that takes the place of the code. */
  readonly study?: string | undefined;
}

export function doorCard({ stream, kind, takesPeople, open, guests, study }: Door): Card {
  const locked = takesPeople
    ? 'The door is locked. Open it, and anyone with the code can join from a browser.'
    : DOOR_CLOSED;
  const choices = guests.map(({ id, name }) => ({ value: id, label: clipped(name, 40) }));
  const placeholder = kind === 'class' ? 'Remove, or give back a seat…' : 'Remove a guest…';
  const picker: Block = { kind: 'select', id: guestButtonId({ verb: 'pick', stream }), placeholder, choices };
  return {
    title: 'Guests',
    files: open && !study ? [qrFile(open.qr)] : undefined,
    blocks: [
      ...(study ? [studyLinkBlock(study)] : open ? waysIn(open) : [text(locked)]),
      ...(guests.length > 0 ? [note(`${counted(guests.length, 'guest')} so far.`)] : []),
      ...(guests.length > 0 && guests.length <= MOST_CHOICES ? [picker] : []),
      ...buttons(
        !open && takesPeople && { ...inviteButton(stream), style: 'primary' },
        kind === 'class' && { id: guestButtonId({ verb: 'projector', stream }), label: 'Projector' },
        guests.length > MOST_CHOICES && { id: guestButtonId({ verb: 'find', stream }), label: 'Find a guest' },
        open && { id: guestButtonId({ verb: 'lock', stream }), label: 'Lock the door' },
      ),
    ],
  };
}

export function findGuestForm(id: string): Form {
  return { id, title: 'Find a guest', fields: [{ kind: 'line', name: 'name', label: 'Their name', maxLength: 40 }] };
}

export function nameForm(id: string): Form {
  const label = 'What should the others call you?';
  return {
    id,
    title: WORDS.yourName,
    submit: WORDS.next,
    fields: [{ kind: 'line', name: 'name', label, maxLength: 40 }],
  };
}

export function guestCard(stream: string, kind: Door['kind'], { id: person, name }: Guest): Card {
  return {
    blocks: [
      text(bold(clipped(name, 40)), ' is a guest.'),
      ...buttons(
        kind === 'class' && { id: guestButtonId({ verb: 'seat', stream, person }), label: 'Give back their seat' },
        {
          id: guestButtonId({ verb: 'remove', stream, person }),
          label: 'Remove',
          style: 'danger',
        },
      ),
    ],
  };
}

export function guestRemoved(name: string, from: 'lobby' | 'game'): string {
  const next = from === 'game' ? 'A stand-in has their seat.' : 'Lock the door to keep them from coming back.';
  return `${clipped(name, 40)} has left the table. ${next}`;
}

export function projectorCard(url: string): Card {
  return {
    title: 'Projector',
    blocks: [
      text('Open this on the screen that the room can see: ', link(url)),
      note(
        'It shows the code, each table’s progress and then the debrief. It works for a week, and can change nothing.',
      ),
    ],
  };
}

/** `name` is the guest's, where a host asks on their behalf. */
export function moveCard(invitation: Invitation, qr: Uint8Array, name: string | null): Card {
  const whom = name === null ? 'Show it to nobody else' : `Show it only to ${clipped(name, 40)}`;
  return {
    title: name === null ? WORDS.move : 'Give back a seat',
    files: [qrFile(qr)],
    blocks: [
      ...waysIn(invitation),
      note(`${whom}: whoever uses it takes the seat. It works once, within ten minutes.`),
      ...(name === null ? [] : [note('It brings back your classes only. Their other games and practice are dropped.')]),
    ],
  };
}

export function doorTitle(opener: string): string {
  return `A game with ${opener}`;
}

export function seatTitle(name: string): string {
  return `The seat of ${clipped(name, 40)}`;
}
