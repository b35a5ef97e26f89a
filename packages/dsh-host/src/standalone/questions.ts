import type { Context } from '@deepseek-ai/cordis'
import { NO, SPEND, YES } from '../questions.ts'

export interface Answerer {
  /** For `askToSpend`. Without it, nobody is there for that. */
  confirm?: (question: string, signal?: AbortSignal) => Promise<boolean>
  /** For `askInSession`. It gives what was typed. */
  ask: (lines: string[], signal?: AbortSignal) => Promise<string>
}

/** Has `answerer` answer the questions that runs put to a session's person. */
export function answerQuestions(ctx: Context, { confirm, ask }: Answerer): void {
  ctx.get('userQuestions')?.registerProvider({
    async ask({ questions, signal }) {
      const answers = []
      for (const { id, question, detail, options = [] } of questions) {
        if (id !== SPEND) {
          const choices = options.map(({ label }, index) => `  ${index + 1}. ${label}`)
          answers.push({
            id,
            selected: [],
            custom: await ask([question, ...choices, ...(detail ? [detail] : [])], signal),
          })
        } else if (confirm) answers.push({ id, selected: [(await confirm(question, signal)) ? YES : NO] })
        else throw Object.assign(new Error('Nobody is asked about spending.'), { code: 'NO_PROVIDER' })
      }
      return { answers }
    },
  })
}
