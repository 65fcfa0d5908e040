import type { FeedbackInput, Task } from '../../../src/client/index.js';
import { element } from '../answer/element';
import { isComposing } from './composer';
import { iconButton } from './icons';
import type { Texts } from './texts';
import type { Visitor } from './visitor';

type Rating = FeedbackInput['rating'];

/** A rating is sent at once. An unhelpful one then offers a field for a comment. */
export function feedbackView(task: Task, visitor: Visitor, t: Texts): HTMLElement {
  const outcome = element('span', [], { role: 'status' });
  const thumbs = {
    helpful: iconButton('thumb', t.helpful, () => void send({ rating: 'helpful' })),
    unhelpful: iconButton('thumb', t.unhelpful, () => void send({ rating: 'unhelpful' })),
  };
  thumbs.unhelpful.classList.add('down');
  const field = document.createElement('input');
  Object.assign(field, { maxLength: 2000, placeholder: t.comment, ariaLabel: t.comment });
  const submit = element('button', [t.sendComment], { type: 'button', class: 'plain' });
  const commenting = element('div', [field, submit], { class: 'comment', hidden: '' });
  let chosen = task.feedback?.rating;
  let sending = Promise.resolve();

  function press(rating?: Rating): void {
    for (const [name, thumb] of Object.entries(thumbs)) thumb.ariaPressed = String(name === rating);
  }

  /** One at a time, so that the last choice is the one that is stored. */
  function send(feedback: FeedbackInput): Promise<void> {
    const { rating, comment } = feedback;
    return (sending = sending.then(async () => {
      // The same rating again would drop its comment.
      if (rating === chosen && !comment) return;
      try {
        await visitor.rate(task.taskId, feedback);
      } catch {
        outcome.textContent = t.notSent;
        return;
      }
      press((chosen = rating));
      outcome.textContent = t.thanks;
      if (comment) thumbs.unhelpful.focus();
      commenting.hidden = rating === 'helpful' || Boolean(comment);
      if (!commenting.hidden) field.focus();
    }));
  }

  const sendComment = () => void send({ rating: 'unhelpful', comment: field.value.trim() });
  submit.addEventListener('click', sendComment);
  field.addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && !isComposing(event)) sendComment();
  });
  press(chosen);
  const parts = [t.wasHelpful, thumbs.helpful, thumbs.unhelpful, outcome, commenting];
  return element('div', parts, { class: 'feedback', role: 'group', 'aria-label': t.wasHelpful });
}
