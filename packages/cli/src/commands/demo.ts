import { goalDemo } from '../demo/goal.ts'
import { ralphDemo } from '../demo/ralph.ts'
import { reviewDemo } from '../demo/review.ts'
import { stageDemo } from '../demo/stage.ts'
import { badInput, type Status } from '../exit.ts'
import { Interrupt } from '../interrupt.ts'
import { note } from '../terminal.ts'

const DEMOS = [reviewDemo, goalDemo, ralphDemo]

const OPENING = `The model in this demo is scripted, so it needs no key and no network. All else is real:
the workflow engine, the agent loop, the file and shell tools and the sandbox. The scripted
answers follow from what the tools return, in a scratch folder that is removed afterwards.`

const CLOSING = `To use a real model, set DEEPSEEK_API_KEY, ANTHROPIC_API_KEY, OPENAI_API_KEY or GEMINI_API_KEY
(or pass --base-url for a local server), and in a project of your own try:

  rondo chat "Use a workflow to review each file in src"
  rondo run my-workflow.js`

/** `rondo demo`. */
export async function demo(name: string | undefined): Promise<Status> {
  const chosen = DEMOS.filter(each => name === undefined || each.name === name)
  if (chosen.length === 0) {
    throw badInput(`There is no demo "${name ?? ''}". There is: ${DEMOS.map(each => each.name).join(', ')}.`)
  }
  const { signal } = Interrupt.fromSignals()
  note(OPENING)
  for (const each of chosen) {
    note(`\n${each.introduction}\n`)
    const status = await stageDemo(each, signal)
    if (status !== 'completed') return status
  }
  note(`\n${CLOSING}`)
  return 'completed'
}
