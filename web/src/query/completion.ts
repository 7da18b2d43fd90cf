/** Finding the name that is being typed in a query's text, and replacing it. */

export interface Fragment {
  from: number;
  to: number;
  /** What has been typed of the name, without its quote. */
  text: string;
}

const TOKEN = /"(?:\\.|[^"\\])*"?|'[^']*'?|[&|~⊓⊔¬()]|[^\s&|~⊓⊔¬()"]+/g;
const OPERATOR = /^(and|or|not|some|[&|~⊓⊔¬()])$/i;

export function fragmentAt(text: string, caret: number): Fragment | undefined {
  let name: { from: number; to: number } | undefined;
  for (const { 0: token, index: from } of text.matchAll(TOKEN)) {
    const to = from + token.length;
    const isQuoted = /^["']/.test(token);
    if (from >= caret && (isQuoted || OPERATOR.test(token))) break;
    if (isQuoted) {
      const isClosed = token.length > 1 && token.endsWith(token.charAt(0));
      if (caret < to || !isClosed)
        return typed(from, isClosed ? to : caret, text.slice(from + 1, caret));
      name = undefined;
    } else if (OPERATOR.test(token)) name = undefined;
    else name = { from: name?.from ?? from, to };
  }
  // After a space an operator is as likely as another word, and after a quote it is certain.
  if (!name || /\s/.test(text.charAt(caret - 1)) || /["']\s*$/.test(text.slice(0, name.from)))
    return undefined;
  return typed(name.from, name.to, text.slice(name.from, caret));
}

function typed(from: number, to: number, text: string): Fragment | undefined {
  return text.trim() ? { from, to, text } : undefined;
}

export function complete(text: string, { from, to }: Fragment, spelling: string) {
  const before = `${text.slice(0, from)}${spelling} `;
  return { text: before + text.slice(to).trimStart(), caret: before.length };
}
