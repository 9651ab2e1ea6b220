// Plain JavaScript, because it runs to say that the build tools are missing.
import { existsSync } from 'node:fs';

if (!existsSync('node_modules/tsx')) {
  const advice =
    process.env.npm_config_global === 'true'
      ? 'npm leaves them out of a global install from git. Run "npm pack GIT_URL", then "npm install -g" the file that it writes.'
      : 'Run "npm ci" first.';
  process.stderr.write(`Chiptable cannot be built without its development tools. ${advice}\n`);
  process.exit(1);
}
