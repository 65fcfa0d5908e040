// npm run bench:parsing [-- scans]
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { millisecondsFor, rounded } from '../figures.js';
import { MADE_UP_FILES } from './made-up-files.js';
import { madeUpScan } from './made-up-scan.js';

type Parsing = typeof import('../../src/modules/parsing/index.js');

const SIZES = [3, 30];
const NOTE = { documentId: 'note.md', bytes: Buffer.from('It listens on 7401.') };

/** Worker threads load compiled files, so this takes the pool from the build. */
async function startPool() {
  const built = new URL('../../dist/src/modules/parsing/parser-pool.js', import.meta.url);
  const pool = new ((await import(built.href)) as Parsing).ParserPool();
  await pool.parse(NOTE);
  return pool;
}

async function upload(kind: string, mebibytes: number) {
  const bytes = await MADE_UP_FILES[kind]?.(mebibytes * 2 ** 20);
  if (!bytes) throw new Error(`There is no made-up file ${kind}.`);
  return { documentId: kind, bytes };
}

/** Runs in a process of its own, as the peak of memory never falls. */
async function measureOne(kind: string, mebibytes: number): Promise<void> {
  const [file, pool] = [await upload(kind, mebibytes), await startPool()];
  const [cpu, resident] = [process.cpuUsage(), process.memoryUsage.rss()];
  await pool.parse(file);
  const seconds = process.cpuUsage(cpu).user / 1e6;
  const megabytes = (process.resourceUsage().maxRSS * 1024 - resident) / 1e6;
  console.log(JSON.stringify([seconds, megabytes]));
  await pool.onApplicationShutdown();
}

async function measureAll(): Promise<void> {
  const script = [...process.execArgv, fileURLToPath(import.meta.url)];
  const rows = Object.keys(MADE_UP_FILES).map((kind) => {
    const [[fewSeconds = NaN] = [], [seconds = NaN, megabytes = NaN] = []] = SIZES.map(
      (size) =>
        JSON.parse(
          execFileSync(process.execPath, [...script, kind, `${size}`], { encoding: 'utf8' }),
        ) as number[],
    );
    return {
      file: kind,
      [`CPU at ${SIZES[1]} MiB (s)`]: rounded(seconds),
      [`against ${SIZES[0]} MiB`]: rounded(seconds / fewSeconds),
      'memory added (MB)': rounded(megabytes),
    };
  });
  console.table(rows);

  const [large, past] = [await upload('paragraphs.docx', 30), await upload('paragraphs.docx', 130)];
  const pool = await startPool();
  const busy = millisecondsFor(() => Promise.all([1, 2, 3, 4].map(() => pool.parse(large))));
  const refusal = await millisecondsFor(() => pool.parse(past).catch(() => undefined));
  const note = await millisecondsFor(() => pool.parse(NOTE));
  console.table({
    'four large files (ms)': rounded(await busy),
    'a file past the limit, behind them (ms)': rounded(refusal),
    'a note, behind them (ms)': rounded(note),
  });
  await pool.onApplicationShutdown();
}

/** By the clock, as Tesseract's time is that of other processes. So is its memory, which is for one page. */
async function measureScans(): Promise<void> {
  const scan = async (pages: number) => ({ documentId: 'a.pdf', bytes: await madeUpScan(pages) });
  const [one, few, many, past] = [await scan(1), await scan(2), await scan(20), await scan(201)];
  const pool = await startPool();
  await pool.parse(one);
  const short = await millisecondsFor(() => pool.parse(few));
  const peak = process.resourceUsage().maxRSS;
  const long = millisecondsFor(() => pool.parse(many));
  const page = await millisecondsFor(() => pool.parse(one));
  const note = await millisecondsFor(() => pool.parse(NOTE));
  console.table({
    '2 scanned pages (ms)': rounded(short),
    '20 pages, against 2': rounded((await long) / short),
    'peak memory, against 2': rounded(process.resourceUsage().maxRSS / peak),
    'one scanned page, beside them (ms)': rounded(page),
    'a note, beside them (ms)': rounded(note),
    '201 pages, refused (ms)': rounded(
      await millisecondsFor(() => pool.parse(past).catch(() => undefined)),
    ),
  });
  await pool.onApplicationShutdown();
}

const [kind, size] = process.argv.slice(2);
if (kind === 'scans') await measureScans();
else await (kind ? measureOne(kind, Number(size)) : measureAll());
