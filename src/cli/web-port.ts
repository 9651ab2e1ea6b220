import type { Check } from '../base/check.js';
import type { Log } from '../base/log.js';
import type { ChatPort } from '../chat/port.js';
import type { Settings } from './settings.js';

/** The browser as `start` serves it: only with WEB_PORT, and only to those with a code or the host link. */
export async function webPortsFor(settings: Settings, log: Log): Promise<ChatPort[]> {
  const { WEB_HOST: host, WEB_PORT: port, WEB_URL: url, WEB_HOST_KEY: key } = settings;
  if (port === undefined) return [];
  const { WebPort } = await import('../platforms/web/port.js');
  return [
    new WebPort({
      host,
      port,
      url,
      log,
      hosts: key === undefined ? null : { key },
      walkIns: settings.WEB_WALK_INS === 'on',
    }),
  ];
}

export async function checkBrowser({ WEB_HOST: host, WEB_PORT: port, WEB_URL: url }: Settings): Promise<Check[]> {
  return port === undefined ? [] : (await import('../platforms/web/check.js')).checkWeb({ host, port, url });
}
