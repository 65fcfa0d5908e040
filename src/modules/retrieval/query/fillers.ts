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

export const CHINESE_FILLERS: ReadonlySet<string> = new Set(
  `一个 某个 这个 那个 每个 几个 一些 某些 这些 那些 一条 一台 这台 一次 一直 一起 一定 一样 自己 别人 有人 知道 发现
  现在 已经 需要 实现 进行 使用 东西 事情 时候 里面 上面 下面 前面 后面 之前 之后 以后 出来 过来 起来 进去 下来 上去 看看
  比较 合适 适合 不对 不是 不能 不要 不想 不用 没有 还是 或者 但是 然后 如果 因为 所以 就是 到底 真的 总是 老是 办法 意思
  区别 不同 表示 属于 叫做 主要 一般 通常 直接`.split(/\s+/),
);

/** Characters that hold a sentence together, and mostly say nothing of its topic. */
export const GRAMMAR =
  /[的了是在把被让给和与或有这那它他她个某也都就才还又要会能着过得到对从上下里中时后前用之其所以不没一来去]/;

/** How a Chinese question is put, as opposed to what it is about. Longer phrases come first. */
export const QUESTION_PHRASES =
  /请问|有没有|是不是|能不能|可不可以|会不会|要不要|什么时候|什么意思|有什么(?:用处?|区别|作用)|是什么|为什么|[做干](?:什么|嘛|啥)用?|怎么[样办]|怎[么样]|如何|什么|为何|为啥|哪一?[个些里儿种位年家]?|有?多[少大]|是否|能否|一下|应该|可以|我想|想要|[我想啥谁吗呢]/g;
