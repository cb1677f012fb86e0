// Mutates our links and lessons. This runs for long, on new seeds:
// `CHROMIUM=$(which chromium) FUZZ_SECONDS=600 npx playwright test fuzz`

import { readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { Random, MersenneTwister19937 } from "random-js";
import { LessonError, readLesson } from "../src/lessons/format";
import { fromJson } from "../src/sharing/format";
import { fromFragment } from "../src/sharing/link";
import { Unreadable } from "../src/sharing/schema";
import { expect, file, test } from "./page";

const SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);
const ODDITIES = [
  '"',
  "`",
  "```\n",
  "\n## ",
  "-1",
  "1e99",
  "null",
  "[",
  "{",
  "> ",
  "\\",
  "é",
  "\n",
  "4294967296",
];
/** One in so many of the inputs that are read goes on to the page. */
const SHOWN = 150;

function mutate(random: Random, text: string) {
  const words = text.split(/(?<=[ \n,:])/);
  for (let left = random.integer(1, 3); left > 0; left--) {
    const here = random.integer(0, words.length - 1);
    words[here] = random.pick([
      "",
      random.pick(words),
      random.pick(ODDITIES) + words[here],
      words[here].replace(/\d+/, String(random.integer(0, 40))),
    ]);
  }
  return words.join("");
}

/** `read` gives what to open, or throws `refusal`. */
async function fuzz(tool, refusal, read: (random: Random) => Promise<string>) {
  test.setTimeout((SECONDS + 90) * 1000);
  await tool.visit();
  const [random, end] = [
    new Random(MersenneTwister19937.seed(SECONDS && Date.now())),
    Date.now() + SECONDS * 1000,
  ];
  let [tried, accepted] = [0, 0];
  for (; SECONDS ? Date.now() < end : tried < 1500; tried++) {
    const text = await read(random).catch((error) => expect(error).toBeInstanceOf(refusal));
    if (!text || accepted++ % SHOWN > 0) continue;
    await tool.choose(text);
    await expect(tool.page.locator(".progress.busy")).toHaveCount(0);
    await expect(tool.page.getByText(/The worker stopped|failed on this input/), text).toHaveCount(0);
  }
  console.log(`${accepted} of ${tried} inputs were accepted`);
  expect(accepted).toBeGreaterThan(tried / 50);
}

/** Only the page has the core, which gives the numbers of version 1 their meaning. */
const NO_CORE = { askAside: async () => ({ edits: [], blocks: [] }) } as never;

for (const version of [1, 2]) {
  test(`links of version ${version}`, async ({ tool }) => {
    const workspace = file(`www/tests/stored/workspace-v${version}.json`);
    await fuzz(tool, Unreadable, async (random) => {
      const [json, cut] = [mutate(random, workspace), random.bool(0.1) ? random.integer(0, 900) : Infinity];
      const link = `#v${version}.${gzipSync(json).toString("base64url")}`;
      await fromJson(await fromFragment(link.slice(0, cut) + link.slice(cut + 1)), NO_CORE);
      return json;
    });
  });
}

test("lessons", async ({ tool }) => {
  const lessons = readdirSync(new URL("../lessons", import.meta.url)).map((name) =>
    file(`www/lessons/${name}`),
  );
  await fuzz(tool, LessonError, async (random) => {
    const text = mutate(random, random.pick(lessons));
    expect(readLesson(text).pages.length).toBeGreaterThan(0);
    return text;
  });
});
