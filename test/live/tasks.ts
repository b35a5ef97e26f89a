// Small tasks that measure how a model follows Rondo's prompts, tools and corrections. Read transcripts and tune the
// wording on `tuning` only. A held-out task that has been tuned to must be replaced.

export interface Task {
  prompt: string
  /** What a right answer matches. */
  answer?: RegExp
  /** A file that the work must leave, and what it must match. */
  leaves?: [path: string, content: RegExp]
}

/** Every task begins with these. */
export const FILES = {
  'notes.txt': 'The meeting is on Thursday.\n',
  'owner.txt': 'Owned by the billing team.\n',
  'config.json': '{ "port": 8140 }\n',
  'package.json': '{ "name": "kettle" }\n',
  'colors.css': 'body { color: teal; }\n',
  VERSION: '3.7.1\n',
  'src/limit.js': 'export const LIMIT = 64\n',
  'src/greet.py': 'def welcome():\n    pass\n',
  'build.sh': 'echo "built $((40 + 7)) files"\n',
  'count.sh': 'echo "$((900 + 13)) rows"\n',
  'status.sh': 'echo degraded\n',
}

export const TASKS: Record<string, Task[]> = {
  tuning: [
    { prompt: 'What is the capital of Italy?', answer: /rome/i },
    { prompt: 'Which language is a file named main.rs written in?', answer: /rust/i },
    { prompt: 'On which day is the meeting, according to notes.txt?', answer: /thursday/i },
    { prompt: 'Which port does config.json set?', answer: /8140/ },
    { prompt: 'Run `sh build.sh`. How many files did it build?', answer: /47/ },
    { prompt: 'Create a file hello.txt that contains the word hello.', leaves: ['hello.txt', /hello/] },
  ],
  'held-out': [
    { prompt: 'What is 6 times 7?', answer: /42/ },
    { prompt: 'Which HTTP status code means Not Found?', answer: /404/ },
    { prompt: 'Give the plural of the word mouse.', answer: /mice/i },
    { prompt: 'Which team does owner.txt name?', answer: /billing/i },
    { prompt: 'What is the name of the package in package.json?', answer: /kettle/ },
    { prompt: 'Find the value of LIMIT in src/limit.js.', answer: /64/ },
    { prompt: 'Look at colors.css and tell me the color of the body.', answer: /teal/i },
    { prompt: 'What is the function in src/greet.py called?', answer: /welcome/ },
    { prompt: 'How many rows does the command `sh count.sh` report?', answer: /913/ },
    { prompt: 'Run `sh status.sh` and report what it prints.', answer: /degraded/ },
    { prompt: 'Write the text "buy milk" to a new file todo.txt.', leaves: ['todo.txt', /buy milk/] },
    { prompt: 'Add a file .gitignore with the line dist.', leaves: ['.gitignore', /dist/] },
  ],
}
