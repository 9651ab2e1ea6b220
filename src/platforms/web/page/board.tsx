import type { JSX } from 'preact';
import type { TableBoard } from '../../../chat/scene.js';
import { WORDS } from '../../../screens/guests/page-words.js';
import { Chip, Words } from './text.js';

function History({ turns }: { readonly turns: readonly string[] }): JSX.Element | null {
  const last = turns.at(-1);
  if (last === undefined) return null;
  return (
    <details class="history" open={matchMedia('(min-width: 56em)').matches}>
      <summary>
        <span class="last">
          <Words text={last} />
        </span>
        <span class="all">{WORDS.history}</span>
      </summary>
      <ul>
        {turns.map((turn) => (
          <li key={turn}>
            <Words text={turn} />
          </li>
        ))}
      </ul>
    </details>
  );
}

export function BoardView({ board }: { readonly board: TableBoard }): JSX.Element {
  const { players, chips, gain, story, history } = board;
  return (
    <section class="board" aria-label={WORDS.boardCaption}>
      <table class={story && 'storied'}>
        <thead>
          <tr>
            <th scope="col" colSpan={2}>
              {WORDS.worth}
            </th>
            {players.map(({ name, proposes }) => (
              <th key={name} scope="col" class={proposes ? 'proposes' : undefined}>
                <bdi>{name}</bdi>
                {proposes && <span class="unseen"> ({WORDS.proposes})</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {chips.map(({ color, name, value, held }) => (
            <tr key={color}>
              <th scope="row">
                <Chip color={color} />
                {name}
              </th>
              <td class="value">{value}</td>
              {held.map((count, index) => (
                // A new count is a new cell, which flashes as it appears.
                <td key={`${players[index]?.name}:${count}`} class={index === 0 ? 'held own' : 'held'}>
                  {count}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="total">{gain}</p>
      {story && (
        <details class="history" open={history.length === 0}>
          <summary>{story.title}</summary>
          {story.paragraphs.map((paragraph) => (
            <p key={paragraph}>{paragraph}</p>
          ))}
        </details>
      )}
      <History turns={history} />
    </section>
  );
}
