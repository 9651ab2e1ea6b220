/** What the web server says when it turns a request away. */
export const REFUSED = {
  wrongAddress: 'Chiptable is not served under this name. Use the address that your host gave you.',
  wrongOrigin: 'That came from another site, so it was refused.',
  unreadable: 'I could not read that request. Please reload the page.',
  failed: 'Sorry, something went wrong. Please try again.',
  noPage: 'There is no such page.',
  noFile: 'That file is no longer here. Press its button again for a new one.',
  noSeat: 'This browser has no seat. Enter your host’s code to join.',
  notHost: 'Only the host of a class can upload a file.',
  noProjector: 'This projector link has expired, or its class is gone. Press Guests on the host’s desk for a new one.',
  noDebrief: 'The debrief comes once the games are over and everyone has answered the last question.',
  needsCode: 'You need a code from your host to play here.',
  wrongHostLink: 'That host link is not right. Ask whoever runs this server for a new one.',
  wrongCode: 'That code is wrong or has expired. Check it, or ask your host.',
  deadLink: 'That link no longer works. Ask your host for a new one.',
  guessing: 'There have been too many wrong codes from this network. Wait a moment, or use the link or the QR code.',
  tooFast: 'That is too much at once. Please wait a moment and try again.',
  busy: 'The server is busy. Please try again in a minute.',
  uploadTooLarge: 'That file is too large. The most is 5 MB.',
} as const;

/** For someone who came with no code, and so was not asked. */
export const DEFAULT_NAMES = { player: 'Player', host: 'Host' } as const;
