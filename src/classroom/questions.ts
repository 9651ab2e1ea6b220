import { z } from 'zod';
import { goodName, type Storied } from '../game/scenario.js';

const id = z.string().regex(/^[a-z][a-z0-9_]{0,29}$/, 'must be up to 30 lower-case letters, digits and underscores');
const text = z.string().trim().min(1).max(500);
/** They become one or two rows of buttons. */
const choices = z.array(z.string().trim().min(1).max(70)).min(2).max(10);
const listed = {
  choices,
  /** Each person sees the choices in an order of their own. */ shuffle: z.boolean().optional(),
};
const common = { id, text, /** Left out after a game that had no AI. */ aboutAi: z.boolean().default(false) };

export const quizQuestionSchema = z
  .strictObject({ id, text, ...listed, answer: z.string(), why: text })
  .refine((question) => question.choices.includes(question.answer), {
    path: ['answer'],
    error: 'must be one of the choices',
  });
export type QuizQuestion = z.infer<typeof quizQuestionSchema>;

/** As on NASA's workload scales. They fill a card's five rows of buttons. */
const MOST_POINTS = 21;

export function pointsOf({ from = 1, to = 5 }: { readonly from?: number; readonly to?: number }): number[] {
  return Array.from({ length: Math.min(to - from, MOST_POINTS) + 1 }, (_, index) => from + index);
}

export function rangeHolds(
  { from, to, decimals }: { from: number; to: number; decimals?: boolean },
  value: number,
): boolean {
  return value >= from && value <= to && (decimals === true || Number.isInteger(value));
}

const point = z.int().min(-10).max(21).optional();
const bound = z.int().min(-1e9).max(1e9);
const UNANSWERABLE = { path: ['expect'], error: 'must be an answer that can be given' };

/** With `expect`, a question is an attention check, which any other answer fails. */
export const questionSchema = z.discriminatedUnion(
  'kind',
  [
    z
      .strictObject({
        ...common,
        kind: z.literal('scale'),
        low: z.string().max(40),
        high: z.string().max(40),
        from: point,
        to: point,
        expect: point,
      })
      .refine((each) => pointsOf(each).length >= 2 && pointsOf(each).length <= MOST_POINTS, {
        path: ['to'],
        error: `must give the scale 2 to ${MOST_POINTS} points`,
      })
      .refine((each) => each.expect === undefined || pointsOf(each).includes(each.expect), UNANSWERABLE),
    z
      .strictObject({ ...common, kind: z.literal('choice'), ...listed, expect: z.string().optional() })
      .refine((each) => each.expect === undefined || each.choices.includes(each.expect), UNANSWERABLE),
    z.strictObject({ ...common, kind: z.literal('several'), ...listed }),
    z
      .strictObject({
        ...common,
        kind: z.literal('number'),
        from: bound,
        to: bound,
        decimals: z.boolean().optional(),
        expect: bound.optional(),
      })
      .refine(({ from, to }) => from < to, { path: ['to'], error: 'must be more than from' })
      .refine((each) => each.expect === undefined || rangeHolds(each, each.expect), UNANSWERABLE),
    /** An `identifying` answer, such as a Prolific ID, stays out of the bundle. */
    z.strictObject({ ...common, kind: z.literal('text'), identifying: z.boolean().default(false) }),
  ],
  'must be scale, choice, several, number or text',
);
export type Question = z.infer<typeof questionSchema>;
export type NumberQuestion = Extract<Question, { kind: 'number' }>;
export type AnyQuestion = Question | QuizQuestion;

function scale(name: string, words: string, low: string, high: string, aboutAi = false): Question {
  return { kind: 'scale', id: name, text: words, low, high, aboutAi };
}

/** The stock quiz, in a story's words if there is one. */
function quizIn(story: Storied): QuizQuestion[] {
  const [reds, greens] = [goodName('red', story), goodName('green', story)];
  const [red, green] = story.scenario
    ? [`One ${goodName('red', story, 1)}`, `one ${goodName('green', story, 1)}`]
    : ['Red', 'green'];
  return [
    {
      id: 'gain',
      text: `${red} is worth $0.80 to you and ${green} $0.50. You give 2 ${greens} and get 2 ${reds}. What do you gain?`,
      choices: ['$0.30', '$0.60', '$1.60'],
      answer: '$0.60',
      why: `You get $1.60 of ${reds} and give up $1.00 of ${greens}.`,
    },
    {
      id: 'values',
      text: `${red} is worth $0.80 to you. What is it worth to the other two?`,
      choices: ['$0.80', '$0.50', 'I cannot know'],
      answer: 'I cannot know',
      why: `Only ${greens} ${story.scenario ? 'are' : 'is'} the same for everyone. All other values are private.`,
    },
    {
      id: 'both_accept',
      text: 'Both other players accept your offer. Who trades with you?',
      choices: ['Both', 'The quicker one', 'One, drawn at random'],
      answer: 'One, drawn at random',
      why: 'Speed does not matter, and an offer makes at most one trade.',
    },
  ];
}

export const QUIZ: readonly QuizQuestion[] = quizIn({});

/** Rewords the stock questions when the story changes. A host's own are left as they are. */
export function retold(quiz: readonly QuizQuestion[], from: Storied, to: Storied): QuizQuestion[] {
  const stock = [...QUIZ, ...quizIn(from)];
  return quiz.map((question) => {
    const isStock = stock.some(
      ({ id, text, why }) => id === question.id && text === question.text && why === question.why,
    );
    const { text, why } = (isStock && quizIn(to).find(({ id }) => id === question.id)) || question;
    return { ...question, text, why };
  });
}

export const SURVEY: readonly Question[] = [
  scale('trust_ai', 'How much do you trust AI to make decisions for you?', 'not at all', 'completely'),
  scale('confidence', 'How well do you expect to play?', 'poorly', 'very well'),
  scale('experience', 'How much have you negotiated before?', 'never', 'very often'),
];

/** The six things that paper 2 asks about after each game, in our own words. */
export const RATINGS: readonly Question[] = [
  scale('performance', 'How well do you think you played?', 'poorly', 'very well'),
  scale('mental_load', 'How hard did you have to think?', 'hardly at all', 'very hard'),
  scale('new_ideas', 'Did the AI give you ideas you would not have had?', 'none', 'many', true),
  scale('clarity', 'How clear were the AI’s reasons?', 'unclear', 'very clear', true),
  scale('trust', 'How much did you trust the AI?', 'not at all', 'completely', true),
  scale('satisfaction', 'How happy were you with the AI’s help?', 'unhappy', 'very happy', true),
];

export const COMMENT: Question = {
  kind: 'text',
  id: 'comment',
  text: 'Why did you choose that?',
  aboutAi: true,
  identifying: false,
};
