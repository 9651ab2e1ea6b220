import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020, type ValidateFunction } from 'ajv/dist/2020.js';
import { SPECS } from '../../needs.js';

const FILE = join(SPECS, 'discord-api-spec/openapi.json');
let validators: Map<string, ValidateFunction> | undefined;

/** Compiles once a process, ahead of any request, since it would eat into the three-second window. */
export function loadOpenApi(routes: readonly string[]) {
  if (validators) return;
  validators = new Map();
  if (!existsSync(FILE)) return;
  const { paths, components } = JSON.parse(readFileSync(FILE, 'utf8'));
  const ajv = new Ajv2020({
    strict: false,
    validateSchema: false,
    validateFormats: false,
    inlineRefs: false,
    code: { optimize: false },
  });
  const bodies = routes.map((route) => {
    const [method, path] = route.split(' ');
    const operation = paths[path]?.[method.toLowerCase()];
    if (!operation) throw new Error(`Discord's OpenAPI file has no ${route}.`);
    return operation.requestBody?.content['application/json'].schema ?? true;
  });
  ajv.addSchema({ $id: 'discord', components, bodies });
  for (const [index, route] of routes.entries()) validators.set(route, ajv.getSchema(`discord#/bodies/${index}`));
}

/** Null if the body is valid, or the OpenAPI file is not there to ask. */
export function openApiProblem(route: string, body: unknown) {
  const validate = validators?.get(route);
  if (!validate || validate(body)) return null;
  const deepest = validate.errors.reduce((a, b) => (b.instancePath.length > a.instancePath.length ? b : a));
  return `${deepest.instancePath} ${deepest.message} (OpenAPI)`;
}
