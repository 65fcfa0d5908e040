/** Grammar that says nothing about a topic. In capitals these are keywords, as in SQL, and stay. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a an the of to in on at by for from with as into onto and or but if then than so that this these
  those it its is are was were be been being am do does did doing has have had having i me my we us
  our you your he him his she her they them their there here what which who whom whose when where
  why how can could shall should will would may might must also about such s t ll ve re
  的 了 吗 呢 吧 啊 呀`.split(/\s+/),
);
