import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { test } from '@playwright/test';

let assertions = 0;

export const besideTest = (path: string): string => resolve(dirname(test.info().file), path);

/** The files that one assertion leaves in the test's output folder. */
export class Attachments {
  readonly #name: string;
  readonly #paths = new Map<string, string>();
  /** Keeps apart the files of several assertions in one test. */
  readonly #serial = ++assertions;

  constructor(name: string) {
    this.#name = name;
  }

  /** Where to write the file with this ending. */
  path(ending: string): string {
    const path = test.info().outputPath(`${this.#name}-${this.#serial}-${ending}`);
    this.#paths.set(ending, path);
    return path;
  }

  /** Attaches those that were written, which Playwright lists under the failure and shows in its report. */
  async attach(result: object): Promise<void> {
    for (const [ending, path] of this.#paths) {
      if (existsSync(path)) await test.info().attach(`${this.#name}-${ending}`, { path });
    }
    const body = Buffer.from(JSON.stringify(result));
    await test.info().attach(`${this.#name}-report.json`, { body, contentType: 'application/json' });
  }
}

/** A passing test prints nothing, so what it could not check is put beside its verdict in Playwright's report. */
export function annotate(type: 'not checked' | 'note', descriptions: string[]): void {
  test.info().annotations.push(...descriptions.map((description) => ({ type, description })));
}
