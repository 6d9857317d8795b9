// Finds people by any form of their name, address or number. The class page and the marking page share it.

const searchWords = text => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase()
  .replace(/œ/g, "oe").replace(/æ/g, "ae").replace(/ß/g, "ss").replace(/\+[^@\s]*@/, "@").match(/[\p{L}\p{N}]+/gu) ?? [];

// The items whose terms hold every typed word. An address or a number typed in full shuts out the near misses.
function search(items, termsOf, typed) {
  const wanted = searchWords(typed);
  const whole = words => words.toSorted().join(" ");
  const found = items.map(item => ({ item, terms: termsOf(item).map(searchWords) }))
    .filter(({ terms }) => wanted.every(word => terms.some(term => term.join("").includes(word))));
  const exact = /[@\d]/.test(typed) ? found.filter(({ terms }) => terms.some(term => whole(term) === whole(wanted))) : [];
  return (exact.length ? exact : found).map(({ item }) => item);
}
