/** The tokens, codes and keys that let a browser in. */
import { createHash, randomBytes } from 'node:crypto';
import { cryptoRandom, newId } from '../../../base/crypto-random.js';
import { DAY, HOUR, MINUTE } from '../../../base/time.js';
import { normalCode } from '../../../chat/codes.js';
import type { Pass } from '../../../store/store.js';
import type { Services } from '../services.js';

function key(bytes: number): () => string {
  return () => randomBytes(bytes).toString('hex');
}

function code(letters: number): () => string {
  return () => newId('', cryptoRandom).slice(0, letters);
}

/** Only a door's code and link are stored as they are, since the host must see them again. They let someone ask to join, and no more. */
const KINDS = {
  seat: { make: key(32), lasts: 365 * DAY, hashed: true },
  /** Takes a seat to another device, once. */
  move: { make: code(9), lasts: 10 * MINUTE, hashed: true },
  projector: { make: key(16), lasts: 7 * DAY, hashed: true },
  code: { make: code(6), lasts: 12 * HOUR, hashed: false },
  link: { make: key(10), lasts: 30 * DAY, hashed: false },
} as const;

export type PassKind = keyof typeof KINDS;
type Owner = { readonly personId: string } | { readonly streamId: string };

function idOf(kind: PassKind, secret: string): string {
  return KINDS[kind].hashed ? createHash('sha256').update(`${kind}:${secret}`).digest('hex') : secret;
}

/** Gives the secret, which for most kinds cannot be had again. */
export async function issuePass({ store, clock }: Services, kind: PassKind, owner: Owner): Promise<string> {
  const { make, lasts, hashed } = KINDS[kind];
  let secret = make();
  while (!hashed && (await store.passes.get(secret)) !== null) secret = make();
  const expiresAt = clock.now() + lasts;
  await store.passes.save({ id: idOf(kind, secret), kind, personId: null, streamId: null, ...owner, expiresAt });
  return secret;
}

export async function findPass({ store, clock }: Services, kind: PassKind, secret: string): Promise<Pass | null> {
  const normal = normalCode(secret);
  const pass = /^[a-z0-9]{1,64}$/.test(normal) ? await store.passes.get(idOf(kind, normal)) : null;
  return pass?.kind === kind && pass.expiresAt > clock.now() ? pass : null;
}

/** Those that still hold, newest first. */
export async function passesOf({ store, clock }: Services, owner: Owner): Promise<Pass[]> {
  const passes = (await store.passes.list(owner)).filter(({ expiresAt }) => expiresAt > clock.now());
  return passes.sort((a, b) => b.expiresAt - a.expiresAt);
}

/** Revokes all of the owner's passes of these kinds but the newest `keep`. */
export async function revokePasses(
  services: Services,
  owner: Owner,
  kinds: readonly PassKind[],
  keep = 0,
): Promise<void> {
  const passes = (await passesOf(services, owner)).filter((pass) => kinds.some((kind) => kind === pass.kind));
  await services.store.passes.remove(...passes.slice(keep).map(({ id }) => id));
}
