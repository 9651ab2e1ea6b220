import { type CommandSpec, GROUP_DESCRIPTIONS } from '../../chat/command.js';
import { clip } from './blocks.js';

/** Each bot scope, and what stops working without it. */
export const SCOPES = {
  commands: 'receiving the slash commands',
  'chat:write': 'posting and editing cards',
  'im:write': 'finding a person’s DM with the bot',
  'users:read': 'showing display names',
  'files:write': 'sending charts and exports',
  'files:read': 'reading an uploaded roster or protocol',
} as const;

interface SlashCommand {
  readonly command: string;
  readonly description: string;
  readonly usage_hint?: string;
  readonly should_escape: boolean;
}

export interface SlackManifest {
  readonly _metadata: { readonly major_version: number };
  readonly display_information: Readonly<Record<string, string>>;
  readonly features: {
    readonly app_home: Readonly<Record<string, boolean>>;
    readonly bot_user: { readonly display_name: string; readonly always_online: boolean };
    readonly slash_commands: readonly SlashCommand[];
  };
  readonly oauth_config: { readonly scopes: { readonly bot: readonly string[] } };
  readonly settings: Readonly<Record<string, unknown>>;
}

/** Slack knows only a command's first word. The rest reaches us as text. */
function slashCommand(name: string, family: readonly CommandSpec[]): SlashCommand {
  const own = family.find(({ path }) => path.length === 1);
  const words = own
    ? own.options.map((each) => `[${each.kind === 'choice' ? each.choices.join('|') : each.name}]`).join(' ')
    : [...new Set(family.map(({ path }) => path[1]))].join(' | ');
  return {
    command: `/${name}`,
    description: own?.description ?? GROUP_DESCRIPTIONS[name] ?? name,
    ...(words ? { usage_hint: clip(words, 150) } : {}),
    should_escape: false,
  };
}

export function slackManifest(commands: readonly CommandSpec[]): SlackManifest {
  const names = [...new Set(commands.flatMap(({ path }) => path.slice(0, 1)))];
  const familyOf = (name: string): CommandSpec[] => commands.filter(({ path }) => path[0] === name);
  return {
    _metadata: { major_version: 1 },
    display_information: {
      name: 'Chiptable',
      description: 'A three-player chip bargaining game, with an AI Advisor, Coach and Delegate.',
      background_color: '#14532d',
    },
    features: {
      // People play in the Messages tab, and can type a command there only if it is not read-only.
      app_home: { home_tab_enabled: false, messages_tab_enabled: true, messages_tab_read_only_enabled: false },
      bot_user: { display_name: 'Chiptable', always_online: true },
      slash_commands: names.map((name) => slashCommand(name, familyOf(name))),
    },
    oauth_config: { scopes: { bot: Object.keys(SCOPES) } },
    settings: {
      interactivity: { is_enabled: true },
      socket_mode_enabled: true,
      org_deploy_enabled: false,
      token_rotation_enabled: false,
    },
  };
}

const STEPS = [
  'Open https://api.slack.com/apps, choose Create New App, then From a manifest, and pick your workspace.',
  'Paste the manifest as JSON and create the app.',
  'Under Basic Information, generate an app-level token with connections:write. Put it in .env as SLACK_APP_TOKEN.',
  'Under Install App, install it. Put the Bot User OAuth Token in .env as SLACK_BOT_TOKEN.',
  'Run "chiptable doctor", then "chiptable start".',
  'In a Slack channel, type /invite @Chiptable, then /chips play.',
];

export function slackSetup(commands: readonly CommandSpec[]): { manifest: string; steps: string } {
  return {
    manifest: JSON.stringify(slackManifest(commands), null, 2),
    steps: STEPS.map((step, index) => `${index + 1}. ${step}`).join('\n'),
  };
}
