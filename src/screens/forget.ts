export const ONLY_HOST = 'You are the only host of a class that is still open. Please finish or cancel it first.';
export const FORGOTTEN = 'Done. I have erased your name, your account’s id and your written answers.';
