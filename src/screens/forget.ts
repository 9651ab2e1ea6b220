export const ONLY_HOST = 'You are the only host of a class that is still open. Please finish or cancel it first.';
export const FORGOTTEN = 'Done. I have erased your name, your account’s id and your written answers.';
export const FORGOTTEN_BUT_LISTED = `${FORGOTTEN} I could not be sure that the entry on a class list is yours, so it stays until the host erases it. They can see your request.`;
export const PLAYED_BEFORE = 'You played in this class before you were forgotten, so you cannot join it again.';
