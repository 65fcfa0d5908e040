import { analyse } from '../analysis/analyser.js';

/**
 * Common in speech and rarely the subject of a manual. A corpus that holds one of these only a few
 * times makes it look like a rare technical term, so the term weights are told which they are.
 */
export const EVERYDAY_WORDS: ReadonlySet<string> = new Set(
  analyse(`above accident accidentally across afraid afterwards against ago ahead almost alone along
  although amount annoying anybody anyway anywhere apart apparently around aside ask away awful bad
  badly barely basically became because become behind believe below beside besides better between
  beyond big bigger biggest boss both bother bought bring broke brought bump bunch busy buy came care
  careful carry certain chance cheap clever colleague company completely confused couple cover crazy
  customer cut daily deal decent decide deliberately different difficult dozen during early easier
  easily easy either enough entire entirely especially eventually everybody everyone everywhere
  except expect explain extra fair fairly fake fall far fed feel fell felt few fewer figure fine
  folks forever forget forgot forgotten fresh friend fun gave giant given gets got gotten grab great
  grew guess guy half halfway hand handy hard hardly hate hear heard held help hit hold hole hope
  hour huge hundred hurt idea imagine important inside interested keeps kept kick knew known later
  latest lately least leave left less likely little live lose lost love luck mad manage massive
  matter maybe meant mess messy middle million mind mine mistake moment month morning mostly near
  nearly neat neither never nice nicely night nobody none normally nothing notice nowhere obvious odd
  often old once ones ordinary others ours outside particular past pay people perhaps person pick
  piece plain plenty poor prefer pretty probably proper properly purpose quick quickly quite ran
  rather ready real realise realize reason recently remember rest rid roughly ruin said sat saw
  seen several shortly silly simple simply sit slowly small smaller somebody sometimes somewhat
  somewhere soon sorry spend stay stick stop strange stuck stupid sudden suddenly suppose sure
  surprise taken talk team terrible thank think though thought thousand three through throw tidy tiny
  today together told tomorrow took totally touch toward tried trouble truly turn twice two ugly
  understand unless until useful useless usual usually various walk week weird went whatever whenever
  wherever wish wonder worry worse worst worth wrong wrote year yesterday yet`),
);

/** Characters that spoken Chinese leans on and written manuals avoid. */
export const SPOKEN_CHARACTERS =
  /[弄搞掉看找想拿跑装太很老总别好点些挺真东西儿俩咋啥得着过来去完坏慢快住给让偷乱忘丢人家每再又]/;
