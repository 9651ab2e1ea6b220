import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { seeded } from '../../src/base/random.js';
import { drawOrders } from '../../src/classroom/mode-orders.js';
import { PRESETS } from '../../src/classroom/presets.js';
import { PRESET_NAMES, protocolSchema } from '../../src/classroom/protocol.js';
import { hashOf, LARGEST_PROTOCOL_BYTES, protocolText, readProtocol } from '../../src/classroom/protocol-file.js';

function read(text: string, encoding: BufferEncoding = 'utf8') {
  return readProtocol(Buffer.from(text, encoding), 'lesson');
}

describe('a protocol file', () => {
  it.each(PRESET_NAMES)('shipped as the %s example is that preset', (name) => {
    expect(readProtocol(readFileSync(`docs/protocols/${name}.json`), 'lesson')).toEqual({ protocol: PRESETS[name] });
  });

  it.each([
    ['with a byte order mark and CRLF', '\ufeff{\r\n"consent": "Café"\r\n}', 'utf8'],
    ['in UTF-16', '\ufeff{"consent": "Café"}', 'utf16le'],
    ['in Windows-1252', '{"consent": "Café"}', 'latin1'],
  ] as const)('is read %s', (_, text, encoding) => {
    expect(read(text, encoding)).toEqual({ protocol: { ...PRESETS.lesson, consent: 'Café' } });
  });

  it.each([
    ['{\n"colors": 3,\n}', 'Line 2: remove the comma'],
    ['{\n"colors": 3\n"title": "a"}', 'Line 2: a comma is missing'],
    ['{\r\n“colors”: 3}', 'Line 2: use straight double quotes'],
    ["{\r'colors': 3}", 'Line 2: use straight double quotes'],
    ['{\n\ncolors: 3}', 'Line 3: put colors in double quotes'],
    ['{\n"recording": True}', 'Line 2: write true in lower case'],
    ['{\n// mine\n"colors": 3}', 'Line 2: JSON allows no comments'],
    ['{\n"consent": "One\ntwo"}', 'Line 2: the text has no closing quote'],
    ['{\n"colors": 3\n', 'Line 2: a closing } is missing'],
    ['', 'empty'],
    ['['.repeat(90_000), 'nested too deeply'],
    ['{"vetoSeconds": 30}', 'at most 22 seconds'],
    ['{"offerSeconds": 1}', 'offerSeconds: must be at least 10'],
    ['{"offer_seconds": 60}', 'written like offerSeconds'],
    ['{"survey": [{"id": "q", "text": "?"}]}', 'kind: must be scale, choice, several, number or text'],
    ['{"survey": [{"kind": "scale", "id": "q", "text": "?", "high": "a"}]}', 'low: is missing'],
    ['[]', 'one JSON object'],
    ['{"preset": "exam"}', 'lesson, workshop, study'],
    ['{"colours": 3}', '"colours"'],
    ['{"modes": ["advisor", "boss"]}', 'modes, item 2'],
    [
      '{"quiz": [{"id": "q", "text": "?", "choices": ["a", "b"], "answer": "c", "why": "."}]}',
      'must be one of the choices',
    ],
    ['{"pay": {"baseCents": 0, "bonus": "mean", "rate": 1, "idQuestion": "nope"}}', 'no identifying text question'],
    [' '.repeat(LARGEST_PROTOCOL_BYTES + 1), 'at most 100 kB'],
  ])('names what is wrong with case %#', (text, words) => {
    expect(read(text)).toEqual({ problem: expect.stringContaining(words) });
  });

  it('hashes the same whatever the order of its keys, and differently after any change', () => {
    const reversed = Object.fromEntries(Object.entries(PRESETS.study).reverse());
    expect(hashOf(protocolText(reversed))).toBe(hashOf(protocolText(PRESETS.study)));
    expect(hashOf(protocolText({ ...PRESETS.study, colors: 3 }))).not.toBe(hashOf(protocolText(PRESETS.study)));
  });

  it('gives a short problem or a valid protocol, whatever it holds', () => {
    const changes = fc.dictionary(
      fc.constantFrom(...Object.keys(PRESETS.lesson), '__proto__'),
      fc.oneof(fc.jsonValue(), fc.nat(100)),
      { maxKeys: 2 },
    );
    const bytes = fc.oneof(
      fc.uint8Array(),
      changes.map((json) => new TextEncoder().encode(JSON.stringify(json))),
    );
    const property = fc.property(bytes, (each) => {
      const reading = readProtocol(each, 'lesson');
      if ('problem' in reading) expect(reading.problem.length).toBeLessThan(700);
      else expect(protocolSchema.parse(reading.protocol)).toEqual(reading.protocol);
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

describe('the orders of modes', () => {
  it.each([1, 2, 3, 4])(
    'are all six in a block, and each three tables cover every mode in every round (seed %i)',
    (seed) => {
      const orders = drawOrders(PRESETS.study, seeded(seed));
      expect(new Set(orders.map(String)).size).toBe(6);
      for (const square of [orders.slice(0, 3), orders.slice(3)]) {
        for (const round of [0, 1, 2])
          expect(square.map((order) => order[round]).sort()).toEqual(['advisor', 'coach', 'delegate']);
      }
    },
  );
});
