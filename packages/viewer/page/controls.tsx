// What can be done to a run. The service decides which ways there are to go on.
import { digits } from '@rondo/workflow/portable'
import type { VNode } from 'preact'
import type { CallRow, Problem, RunView } from '../src/api.ts'
import { type Choice, Confirm } from './dialog.tsx'
import { visible } from './format.ts'
import { Message } from './parts.tsx'
import { hrefOf } from './route.ts'
import { act, report } from './source.ts'
import { SendMessage } from './talk.tsx'

type Step = RunView['steps'][number]

/** The page has no editor, and so no button for a step that needs a corrected script. */
const hasButton = (step: Step): step is Step & { action: 'resume' } =>
  !report && step.action === 'resume' && !step.script

/** A resume that is refused because files have changed offers the ways on. */
const choicesAfter = (error: unknown): Choice[] | undefined =>
  ((error as Error).cause as Problem['steps'])?.map(({ recheck, purpose }) =>
    recheck ? { label: 'Recheck', choice: 'recheck', purpose } : { label: 'Keep', choice: 'keep', purpose },
  )

export function RunControls({ view }: { view: RunView }): VNode {
  const { run, live, steps } = view
  return (
    <div class="controls">
      {!report && (live ?? steps.some(hasButton)) && <SendMessage view={view} />}
      {live && !report && (
        <Confirm
          label="Stop run"
          title="Stop this run?"
          danger
          perform={() => act(run.runId, 'send', { type: 'stop' })}
        >
          <p>Finished work is kept. Agents that are at work are interrupted, and go on if you resume.</p>
        </Confirm>
      )}
      {steps.filter(hasButton).map(({ runId, purpose, command, retryFailed, recheck, maxRounds, budget }) => {
        async function perform(form: FormData): Promise<void> {
          const typed = (form.get('budget') as string).trim() || undefined
          const choice = form.get('choice') as string
          const chosen = choice ? { [choice]: true } : { recheck }
          const next = await act(runId, 'resume', { retryFailed, maxRounds, budget: typed, ...chosen })
          if (next !== runId) location.hash = hrefOf({ runId: next })
        }
        return (
          <Confirm
            key={command}
            label={retryFailed ? 'Retry failed' : recheck ? 'Recheck' : 'Resume'}
            title={`${purpose}, resume the run`}
            perform={perform}
            choicesAfter={choicesAfter}
          >
            <p>
              Finished work is reused. The run works in <code>{visible(run.cwd ?? 'its folder')}</code>
              {maxRounds && `, up to round ${maxRounds},`} and goes on if you close the viewer.
            </p>
            <label>
              Budget, such as 500k, $20 or none, with the {run.spend.text} already spent
              <input
                name="budget"
                defaultValue={typeof budget === 'object' ? (budget ? `$${budget.usd}` : 'none') : budget?.toString()}
                placeholder={
                  run.budget ? `Now ${digits(run.budget)}` : run.budgetUsd ? `Now $${run.budgetUsd}` : 'No limit'
                }
              />
            </label>
          </Confirm>
        )
      })}
    </div>
  )
}

/** The steps that have no button, as commands. The heading has a link to a fork. */
export function Commands({ view }: { view: RunView }): VNode {
  const steps = view.steps.filter(step => step.action !== 'show' && step.action !== 'say' && !hasButton(step))
  return (
    <>
      {steps.map(({ purpose, command }) => (
        <Message key={command} text={`${purpose}: \`${command}\``} />
      ))}
    </>
  )
}

export function StopAgent({ runId, seq, call }: { runId: string; seq: number; call: CallRow }): VNode {
  const perform = () => act(runId, 'send', { type: 'stop-agent', seq })
  return (
    <Confirm label="Stop agent" title="Stop this agent?" danger perform={perform}>
      <p>
        The script gets <code>null</code> for “{visible(call.label)}” and goes on. It counts as a failure, which you can
        retry when the run has ended.
      </p>
    </Confirm>
  )
}
