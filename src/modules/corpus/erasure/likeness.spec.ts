import { hashesIn, sketchOf } from '../../parsing/sketch.js';
import { likenessOf, resemblesErased } from './likeness.js';

const words = (stem: string, count: number) =>
  Array.from({ length: count }, (_, at) => `${stem}${at}`).join(' ');
const resembles = (text: string, erased: string, staying = '') =>
  resemblesErased(sketchOf(text))(
    likenessOf(sketchOf(erased), new Set(hashesIn(sketchOf(staying)))),
  );

it.each([12, 100, 5000])(
  'recognises an erased text of %i words when it is edited, cut or merged',
  (count) => {
    const erased = words('ada', count);
    expect(resembles(`Title ${erased.replace('ada5 ', 'other ')} end`, erased)).toBe(true);
    expect(resembles(words('ada', Math.ceil(0.75 * count)), erased)).toBe(true);
    expect(resembles(`${words('new', count)} ${erased}`, erased)).toBe(true);
  },
);

it('does not match unrelated text to an erased one', () => {
  const sizes = [3, 8, 20, 127, 400];
  const texts = Array.from({ length: 150 }, (_, at) => sketchOf(words(`t${at}w`, sizes[at % 5])));
  const erased = texts.map((sketch) => likenessOf(sketch));
  const found = texts.map((sketch) => erased.filter(resemblesErased(sketch)).length);
  expect(new Set(found)).toEqual(new Set([1]));
});

it('ignores boilerplate that other documents have too', () => {
  const form = (name: string) => `${words('form', 60)} ${words(name, 15)}`;
  expect(resembles(form('bob'), form('ada'), form('cy'))).toBe(false);
  expect(resembles(`${form('ada')} more`, form('ada'), form('cy'))).toBe(true);
});
