/** One line of `chiptable doctor`. Anything but `ok` says how to mend it. */
export interface Check {
  readonly name: string;
  readonly status: 'ok' | 'warning' | 'failed';
  readonly detail: string;
  readonly mend?: string;
}
