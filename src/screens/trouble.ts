export const DAMAGED = 'Sorry, this game’s record is damaged, so it has stopped. You can start another.';
export const NOT_SAVED = 'Sorry, I could not finish that. Check your card, and try again if nothing has changed.';
export const UNKNOWN_BUTTON = 'I don’t know that button. Try /chips status.';
export const TOO_FAST = 'That is too much at once, so I skipped this one. Please wait a moment and try again.';
export const RESTARTING = 'I am restarting, so I skipped that. Please try again in a moment. You won’t lose any time.';
export const CLASS_DAMAGED =
  'Sorry, this class’s record is damaged, so it has stopped. Games under way play to their end. The host can open another class.';
