// Decides what each press shows, from the measured heights of the blocks.
//
// A block is a paragraph, a formula, a fold, a cell's code or a cell's output. Its `starts` is
// "slide" if it clears the screen, and "press" if it waits for a press.

const SMALLEST = 0.8; // a slide that would have to shrink further is split
const FIGURE = 1.15; // what came before stays only if a figure can still be this large
const GAP = 14;

const isQuestion = ({ kind }) => kind === "question";
const isFold = ({ kind }) => kind === "fold";
const isFigure = ({ kind, node }) => kind === "output" && node.querySelector("img");
const sum = (blocks) => blocks.reduce((total, block) => total + block.height + GAP, 0);

// The question that has been asked, and not yet answered, before this block.
function openQuestion(blocks, index) {
  const isLandmark = ({ kind }) => ["question", "fold", "heading"].includes(kind);
  const last = blocks.slice(0, index).findLast(isLandmark);
  return last?.kind === "question" && blocks[index].kind !== "heading" ? last : null;
}

// Runs of blocks that are never split: a heading and its text, a sentence and its list or formula,
// code and what it prints, a question and its options.
function unbroken(blocks) {
  const runs = [];
  for (const block of blocks) {
    const run = runs.at(-1);
    const isHeld = run?.at(-1).kind === "heading" || run?.some(isQuestion);
    const canLead = ["heading", "text", "question", "code"].includes(block.kind) || isFigure(block);
    if (!run || block.starts || (canLead && !isHeld)) runs.push([block]);
    else run.push(block);
  }
  return runs;
}

// One screen for each press: `fresh` is what the press adds, and `shown` is all that is in view.
export function screens(allBlocks, room) {
  const blocks = allBlocks.filter((block) => block.height);
  const fits = (some) => SMALLEST * sum(some) <= room.height;
  const isOnePress = (some) => (some.some(isFigure) ? sum(some) <= room.height : fits(some));
  const isRoomy = (some) => sum(some) + (FIGURE - 1) * sum(some.filter(isFigure)) <= room.height;

  const presses = [];
  for (const run of unbroken(blocks)) {
    const last = presses.at(-1);
    if (last && !run[0].starts && isOnePress([...last, ...run])) last.push(...run);
    else presses.push(run);
  }

  let top = 0;
  return presses.map((fresh) => {
    const index = blocks.indexOf(fresh[0]);
    if (fresh[0].starts === "slide") top = index;
    const earlier = blocks.slice(top, index).reverse();
    earlier.sort((a, b) => isFold(a) - isFold(b)); // a task matters more than the hints already given
    // A slide shrinks to keep what a question refers to, or the result and question under discussion.
    const result = index > top && blocks[index - 1].kind === "output" && blocks[index - 1];
    const needed = fresh.some(isQuestion)
      ? earlier
      : [result, openQuestion(blocks, index)].filter(Boolean);
    const shown = [...fresh];
    for (const block of new Set([...needed, ...earlier])) {
      const hasRoom = needed.includes(block) ? fits : isRoomy;
      if (!hasRoom([...shown, block])) break;
      shown.push(block);
    }
    // An empty output goes with its code, which may yet be changed to print something.
    const isInView = (block, at) => shown.includes(block.height ? block : allBlocks[at - 1]);
    return { fresh, shown: allBlocks.filter(isInView) };
  });
}

// Too much shrinks as a whole. Otherwise the text keeps its size, and figures grow into the room.
export function place(blocks, room) {
  const shown = blocks.filter((block) => block.height);
  const figures = shown.filter(isFigure);
  const shrink = Math.min(1, room.height / sum(shown));
  const grow = 1 + Math.max(0, room.height - sum(shown)) / sum(figures);
  let top = 0;
  for (const block of shown) {
    const { node, height } = block;
    const scale = Math.min(
      shrink * (figures.includes(block) ? grow : 1),
      room.width / node.scrollWidth,
    );
    node.style.transform = `translate(-50%, ${top}px) scale(${scale})`;
    top += scale * height + shrink * GAP;
  }
}
