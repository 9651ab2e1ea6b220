import { onTestFinished } from 'vitest';
import type { Card } from '../../src/chat/card.js';
import type { CommandSpec } from '../../src/chat/command.js';
import type { Form } from '../../src/chat/form.js';
import type { Input, Receiver } from '../../src/chat/input.js';
import { ChatError, type Destination, type Outgoing, type Priority } from '../../src/chat/port.js';
import type { ChatFake } from '../fakes/chat-fake.js';

export const COMMANDS: CommandSpec[] = [
  {
    path: ['chips', 'play'],
    description: 'Open a table',
    options: [
      { kind: 'integer', name: 'bots', description: 'Bots to seat', min: 0, max: 2 },
      { kind: 'choice', name: 'pace', description: 'The clock', choices: ['live', 'slow'] },
    ],
  },
  {
    path: ['chips', 'offer'],
    description: 'Make an offer',
    options: [{ kind: 'text', name: 'trade', description: 'The trade', required: true, bare: true }],
  },
  { path: ['chips', 'class', 'open'], description: 'Open a class', options: [] },
  { path: ['delegate'], description: 'Hand over', options: [] },
];

/** The button `form` opens it. */
export const FORM: Form = {
  id: 'roster',
  title: 'Class list',
  fields: [
    { kind: 'line', name: 'title', label: 'Title', placeholder: 'Week 1', maxLength: 40 },
    { kind: 'paragraph', name: 'notes', label: 'Notes', optional: true },
    { kind: 'choice', name: 'pace', label: 'Pace', choices: [{ value: 'slow', label: 'Slow' }] },
    { kind: 'user', name: 'cohost', label: 'Co-host' },
    { kind: 'file', name: 'list', label: 'File', optional: true },
  ],
};

let parcels = 0;

export function outgoing(card: Card | null, priority: Priority = 'prompt'): Outgoing {
  return { render: () => card, priority, key: `parcel-${parcels++}` };
}

/** The class of the `ChatError` that a call fails with. */
export function failure(call: Promise<unknown>) {
  return call.then(
    () => 'no failure',
    (error) => (error instanceof ChatError ? error.kind : `not a ChatError: ${error}`),
  );
}

/** Starts a fake and a port on it, with two people, and stops both when the test ends. */
export async function startRig<Fake extends ChatFake>(fake: Fake, receiver: Partial<Receiver> = {}) {
  await fake.start();
  onTestFinished(() => fake.stop());
  const inputs: Input[] = [];
  const waiting: ((input: Input) => void)[] = [];
  const held: (() => void)[] = [];
  const connect = async (port = fake.makePort()) => {
    onTestFinished(() => port.stop());
    const receive = (input: Input) =>
      new Promise<void>((resolve) => {
        held.push(resolve);
        const waiter = waiting.shift();
        if (waiter) waiter(input);
        else inputs.push(input);
      });
    await port.start({ formFor: (id) => (id === 'form' ? FORM : null), receive, ...receiver }, COMMANDS);
    return port;
  };
  const port = await connect();
  const channel: Destination = { kind: 'place', place: { channel: fake.channel } };
  return {
    fake,
    port,
    connect,
    channel,
    ann: fake.addUser('Player A'),
    ben: fake.addUser('Player B'),
    /** The receiver stays busy with an input until `finishInputs`. */
    nextInput: () => new Promise<Input>((resolve) => (inputs[0] ? resolve(inputs.shift()) : waiting.push(resolve))),
    finishInputs: () => {
      for (const finish of held.splice(0)) finish();
    },
    async post(card: Card, to: Destination = channel) {
      const sent = await port.send(to, outgoing(card));
      if (sent.kind !== 'sent' || sent.ref === null) throw new Error('The message was not sent with a ref.');
      return sent.ref;
    },
  };
}
