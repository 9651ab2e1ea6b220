// The yardstick: a bot on the same SDK that only acknowledges. It runs only against a fake.
const { DISCORD_TOKEN, DISCORD_API_URL, SLACK_BOT_TOKEN, SLACK_APP_TOKEN, SLACK_API_URL } = process.env;

if (DISCORD_API_URL) {
  const { Client, Events, GatewayIntentBits, MessageFlags, Routes } = await import('discord.js');
  const client = new Client({ intents: [GatewayIntentBits.Guilds], rest: { api: DISCORD_API_URL } });
  client.on(Events.InteractionCreate, (interaction) => interaction.deferReply({ flags: MessageFlags.Ephemeral }));
  client.once(Events.ClientReady, ({ application, rest }) =>
    rest.put(Routes.applicationCommands(application.id), { body: [{ name: 'chips', description: 'Acknowledge' }] }),
  );
  await client.login(DISCORD_TOKEN);
} else if (SLACK_API_URL) {
  const { App } = await import('@slack/bolt');
  const access = { token: SLACK_BOT_TOKEN, appToken: SLACK_APP_TOKEN, clientOptions: { slackApiUrl: SLACK_API_URL } };
  const app = new App({ ...access, socketMode: true, logLevel: 'error' });
  app.command('/chips', ({ ack }) => ack());
  await app.start();
}
