/** The page sends some of these itself, so this file keeps zod out of its bundle. */
const STREAM_VERBS = ['open', 'lock', 'projector', 'pick', 'find'] as const;
const GUEST_VERBS = ['remove', 'seat'] as const;

export type GuestClick =
  | { readonly verb: 'move' }
  | { readonly verb: (typeof STREAM_VERBS)[number]; readonly stream: string }
  | { readonly verb: (typeof GUEST_VERBS)[number]; readonly stream: string; readonly person: string };

export function guestButtonId(click: GuestClick): string {
  return [
    'g',
    click.verb,
    ...('stream' in click ? [click.stream] : []),
    ...('person' in click ? [click.person] : []),
  ].join(':');
}

export function parseGuestId(id: string): GuestClick | null {
  const [, named, stream, person] = /^g:([a-z]+)(?::([a-z0-9-]{1,40}))?(?::([a-z0-9]{1,40}))?$/.exec(id) ?? [];
  if (stream === undefined) return named === 'move' ? { verb: named } : null;
  if (person === undefined) {
    const verb = STREAM_VERBS.find((each) => each === named);
    return verb ? { verb, stream } : null;
  }
  const verb = GUEST_VERBS.find((each) => each === named);
  return verb ? { verb, stream, person } : null;
}
