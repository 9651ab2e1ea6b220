import { BlockList, isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';

export interface Listening {
  /** The IP address to bind to. */
  readonly host: string;
  /** Zero takes any free port. */
  readonly port: number;
  /** What people type, if that is not the address that we bind to. */
  readonly url?: string | undefined;
}

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

export function isLoopback(host: string): boolean {
  const bare = host.replace(/^\[|\]$/g, '');
  return bare === 'localhost' || LOOPBACK.check(bare, isIPv6(bare) ? 'ipv6' : 'ipv4');
}

/** This machine's addresses on its networks, such as the room's wifi. */
function networkAddresses(): string[] {
  const all = Object.values(networkInterfaces()).flatMap((each) => each ?? []);
  return all.filter(({ family, internal }) => family === 'IPv4' && !internal).map(({ address }) => address);
}

/** The origins that may reach us. The first is the public one. */
export function originsOf({ host, port, url }: Listening): [string, ...string[]] {
  const bound = host === '0.0.0.0' || host === '::' ? networkAddresses() : [isIPv6(host) ? `[${host}]` : host];
  const [first = '', ...rest] = [...bound, '127.0.0.1', 'localhost'].map(
    (name) => new URL(`http://${name}:${port}`).origin,
  );
  return url === undefined ? [first, ...rest] : [new URL(url).origin, first, ...rest];
}

/** Whose wrong codes count together. One IPv6 subscriber holds a whole /64, so its first four groups stand for it. */
export function networkOf(address: string): string {
  if (!isIPv6(address) || address.includes('.')) return address;
  const [head = [], tail = []] = address.split('::').map((part) => part.split(':').filter(Boolean));
  return [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail].slice(0, 4).join(':');
}
