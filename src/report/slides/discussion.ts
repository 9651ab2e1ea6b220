/** Questions that follow from the slides before them, and what the class wrote. */
import type { Findings } from '../../analysis/debrief/findings.js';
import { count } from '../format.js';
import { html } from '../markup.js';
import type { Discussion, Slide } from '../slide.js';

const MOST_QUESTIONS = 4;
const LONGEST_QUOTE = 160;

const ALWAYS: Discussion = {
  finding: 'Each player’s values were secret.',
  question: 'What did the offers tell you about them, and what did yours give away?',
  goodAnswer: 'People ask for what they value and offer what they do not. A refusal sets a limit on their price.',
};

export function questionsSlide(slides: readonly Slide[]): Slide {
  const chosen = [...slides.flatMap(({ discussion }) => discussion ?? []), ALWAYS].slice(0, MOST_QUESTIONS);
  return {
    id: 'questions',
    topic: 'Over to you',
    title: 'Questions to discuss',
    figure: html`<ol class="questions">${chosen.map(({ finding, question }) => html`<li><span>${finding}</span><b>${question}</b></li>`)}</ol>`,
    speakerNotes: [
      'Three minutes, or as long as you have. Pick one or two. What a good answer holds:',
      ...chosen.map(({ goodAnswer }, at) => `${at + 1}. ${goodAnswer}`),
    ],
  };
}

function shortened(text: string): string {
  const letters = [...text];
  return letters.length > LONGEST_QUOTE ? `${letters.slice(0, LONGEST_QUOTE - 1).join('')}…` : text;
}

/** The answers start folded away, so that a host never projects them unread. */
export function commentsSlide({ comments }: Findings): Slide | null {
  if (comments === null) return null;
  const { question, quotes, total } = comments;
  return {
    id: 'comments',
    topic: 'What did you say?',
    title: 'In your own words',
    figure: html`<details><summary>Show ${quotes.length} of ${count(total, 'answer')} to “<bdi>${shortened(question)}</bdi>”</summary>
      <ul class="quotes">${quotes.map((quote) => html`<li dir="auto">${shortened(quote)}</li>`)}</ul></details>`,
    caveat: 'The answers are unedited and unsigned, and may still say who wrote them. Read them before you show them.',
    speakerNotes: quotes.map((quote) => `“${shortened(quote)}”`),
  };
}
