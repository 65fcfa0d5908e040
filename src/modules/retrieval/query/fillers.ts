import { analyse } from '../analysis/analyser.js';

/** Words that askers use and manuals do not, so that their rarity would pass for importance. */
export const FILLERS: ReadonlySet<string> = new Set(
  analyse(`want need way get got make made use thing something anything everything someone somebody
  anyone please tell know like just really actually still keep go going gone happen try let able
  possible mean kind sort many much any some one out up off over back too very even ever else okay
  ok good best right take put give see look say come seem exactly supposed instead whether not no
  yes own each every other another same whole now again already always lot bit stuff anymore somehow
  myself itself themselves without while after before only all more most well work called`),
);

/** How a Chinese question is put, as opposed to what it is about. Longer phrases come first. */
export const QUESTION_PHRASES =
  /请问|有没有|是不是|能不能|可不可以|会不会|要不要|什么时候|什么意思|是什么|为什么|[做干]什么|怎么[样办]|怎[么样]|如何|什么|为何|为啥|哪一?[个些里儿种位年]?|多少|是否|能否|一下|应该|可以|我想|想要|[我想啥谁吗呢]/g;
