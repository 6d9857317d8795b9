# Model-written exercises. Each slip replaces a text of the reference, and makes it wrong on some input of its shapes.
postage:
  definition: {arguments: {grams: "int(1, 5000)", length: "int(1, 120)", abroad: bool, tracked: bool}}
  reference: |
    def postage(grams, length, abroad, tracked):
        if grams <= 100 and length <= 24 and not tracked:
            return 3 if abroad else 1
        price = 5 if grams < 2000 else 9
        if abroad and length > 60 and grams >= 500:
            price += 12
        return price + 2 * tracked
  slips: [[grams <= 100, grams < 100], [length <= 24, length < 24], [length > 60, length >= 60],
          [grams >= 500, grams > 500], [" and not tracked", ""]]
age:
  definition:
    arguments: {born: "tuple(int(1950, 1999), int(1, 12), int(1, 28))", today: "tuple(int(2000, 2030), int(1, 12), int(1, 28))"}
  reference: |
    def age(born, today):
        return today[0] - born[0] - (today[1:] < born[1:])
  slips: [["today[1:] < born[1:]", "today[1:] <= born[1:]"], ["today[1:] < born[1:]", "today[1] < born[1]"],
          ["today[1:] < born[1:]", "today[1] < born[1] or today[2] < born[2]"]]
season:
  definition: {arguments: {month: "int(1, 12)", day: "int(1, 28)"}}
  reference: |
    def season(month, day):
        for name, start in (("winter", (12, 21)), ("autumn", (9, 23)), ("summer", (6, 21)), ("spring", (3, 20))):
            if (month, day) >= start:
                return name
        return "winter"
  slips: [["(9, 23)", "(9, 22)"], ["(6, 21)", "(6, 22)"], [">= start", "> start"], ["(12, 21)", "(12, 25)"]]
mention:
  definition: {arguments: {exam: "float(0, 20, 1)", work: "float(0, 20, 1)", absences: "int(0, 30)"}}
  reference: |
    def mention(exam, work, absences):
        mean = (2 * exam + work) / 3
        if mean < 10 or exam < 7:
            return "fail"
        return "honours" if mean >= 16 and absences <= 3 else "pass"
  slips: [[exam < 7, exam <= 7], [absences <= 3, absences < 3], [mean >= 16, round(mean) >= 16],
          [mean < 10, "round(mean, 1) < 10"], [" or exam < 7", ""]]
queen:
  definition: {arguments: {a: "tuple(int(1, 8), int(1, 8))", b: "tuple(int(1, 8), int(1, 8))"}}
  reference: |
    def queen(a, b):
        across, up = abs(a[0] - b[0]), abs(a[1] - b[1])
        return a != b and (across == 0 or up == 0 or across == up)
  slips: [["a != b and ", ""], [across == up, "a[0] - b[0] == a[1] - b[1]"], [across == up, across == up < 7]]
minutes_between:
  definition: {arguments: {h1: "int(0, 23)", m1: "int(0, 59)", h2: "int(0, 23)", m2: "int(0, 59)"}}
  reference: |
    def minutes_between(h1, m1, h2, m2):
        gap = 60 * (h2 - h1) + m2 - m1
        return gap + 1440 if gap < 0 else gap
  slips: [[gap < 0, h2 < h1], [gap < 0, gap <= 0]]
is_subsequence:
  definition: {arguments: {short: "text(1, 5)", long: "text(0, 12)"}}
  reference: |
    def is_subsequence(short, long):
        at = 0
        for letter in short:
            at = long.find(letter, at) + 1
            if not at:
                return False
        return True
  slips: [["letter, at)", "letter)"], ["letter, at)", "letter, max(0, at - 1))"],
          ["return True", "return short in long"], [find(, rfind(]]
can_spell:
  definition: {arguments: {word: "text(2, 6)", tiles: "text(4, 10)"}}
  reference: |
    def can_spell(word, tiles):
        return all(word.count(each) <= tiles.count(each) for each in word)
  slips: [["word.count(each) <= tiles.count(each)", each in tiles], ["<=", "=="], ["for each in word", "for each in word[:-1]"]]
pegs:
  definition: {arguments: {secret: "list(int(1, 8), 4)", guess: "list(int(1, 8), 4)"}}
  reference: |
    def pegs(secret, guess):
        placed = sum(a == b for a, b in zip(secret, guess))
        shared = sum(min(secret.count(each), guess.count(each)) for each in set(guess))
        return placed, shared - placed
  slips: [["min(secret.count(each), guess.count(each))", "guess.count(each) * (each in secret)"],
          ["min(secret.count(each), guess.count(each))", "min(2, secret.count(each), guess.count(each))"]]
changes:
  definition: {arguments: {old: "dict(text(3, 7), int(0, 500), 0, 5)", new: "dict(text(3, 7), int(0, 500), 0, 5)"}}
  reference: |
    def changes(old, new):
        return sorted(key for key in old if key in new and old[key] != new[key])
  slips: [[" and old[key] != new[key]", ""], ["!=", "<"], ["key in new and", "new.get(key) and"],
          ["!= new[key])", "!= new[key])[:1]"]]
ancestors:
  definition: {arguments: {parents: "dict(text(3, 6), text(3, 6), 0, 6)", name: "text(3, 6)"}}
  reference: |
    def ancestors(parents, name):
        found = []
        while name in parents and parents[name] not in found:
            name = parents[name]
            found.append(name)
        return found
  slips: [[while, if], [return found, "return found[::-1]"], [return found, "return found[:2]"]]
winner:
  definition: {arguments: {votes: "list(text(3, 8), 1, 12)"}}
  reference: |
    def winner(votes):
        best = max(map(votes.count, votes))
        leaders = {each for each in votes if votes.count(each) == best}
        return leaders.pop() if len(leaders) == 1 else None
  slips: [[len(leaders) == 1, len(leaders) == 1 and 2 * best > len(votes)], ["map(votes.count, votes)", "map(votes.count, votes[:2])"],
          [leaders.pop() if len(leaders) == 1, min(leaders) if len(leaders) == 1 or best > 1]]
strip_prefix:
  definition: {arguments: {text: "text(0, 10)", prefix: "text(1, 4)"}}
  reference: |
    def strip_prefix(text, prefix):
        return text.removeprefix(prefix)
  slips: [[removeprefix(prefix), lstrip(prefix)], [removeprefix(prefix), "replace(prefix, '', 1)"],
          [text.removeprefix(prefix), "text.replace(prefix, '') if text.startswith(prefix) else text"]]
is_arithmetic:
  definition: {arguments: {terms: "list(int(-50, 50), 2, 7)"}}
  reference: |
    def is_arithmetic(terms):
        return len({b - a for a, b in zip(terms, terms[1:])}) == 1
  slips: [[b - a, abs(b - a)], ["zip(terms,", "zip(terms[:2],"], [") == 1", ") == 1 and (len(terms) == 2 or terms[0] == terms[1])"]]
plateau:
  definition: {arguments: {heights: "list(int(0, 1000), 0, 15)"}}
  reference: |
    def plateau(heights):
        best = run = 0
        for at, height in enumerate(heights):
            run = run + 1 if at and height == heights[at - 1] else 1
            best = max(best, run)
        return best
  slips: [["max(best, run)", "max(best, heights.count(height))"], [else 1, else run or 1]]
Cart:
  definition:
    methods:
      add: {arguments: {item: "text(3, 8)", price: "int(1, 100)"}}
      remove: {arguments: {item: "text(3, 8)"}}
      total:
  reference: |
    class Cart:
        def __init__(self):
            self.lines = []
        def add(self, item, price):
            self.lines.append((item, price))
        def remove(self, item):
            self.lines = [line for line in self.lines if line[0] != item]
        def total(self):
            return sum(price for _, price in self.lines)
  slips: [["line[0] != item", "item not in line[0]"], ["_, price in self.lines", "_, price in set(self.lines)"],
          ["_, price in self.lines", "price in dict(self.lines).values()"]]
Browser:
  definition:
    methods:
      visit: {arguments: {page: "text(2, 5)"}}
      back:
      forward:
  reference: |
    class Browser:
        def __init__(self):
            self.pages, self.at = ["home"], 0
        def visit(self, page):
            self.pages = self.pages[: self.at + 1] + [page]
            self.at += 1
        def back(self):
            self.at = max(0, self.at - 1)
            return self.pages[self.at]
        def forward(self):
            self.at = min(len(self.pages) - 1, self.at + 1)
            return self.pages[self.at]
  slips: [["+ [page]", "+ [page] + self.pages[self.at + 2 :]"], ["self.at += 1", "self.at = self.pages.index(page)"]]
Door:
  definition:
    arguments: {code: "int(1000, 9999)"}
    methods:
      enter: {arguments: {code: "int(1000, 9999)"}}
      lock:
      is_open:
  reference: |
    class Door:
        def __init__(self, code):
            self.code, self.failures, self.open = code, 0, False
        def enter(self, code):
            if self.failures < 3 and code == self.code:
                self.open, self.failures = True, 0
            else:
                self.failures += 1
        def lock(self):
            self.open = False
        def is_open(self):
            return self.open
  slips: [["< 3", "<= 3"], ["< 3", "< 2"], ["= True, 0", "= True, self.failures"], ["self.open = False", "self.open, self.failures = False, 0"]]
Network:
  definition:
    methods:
      follow: {arguments: {who: "text(3, 6)", whom: "text(3, 6)"}}
      block: {arguments: {who: "text(3, 6)", whom: "text(3, 6)"}}
      friends: {arguments: {who: "text(3, 6)"}}
  reference: |
    class Network:
        def __init__(self):
            self.follows, self.blocks = set(), set()
        def follow(self, who, whom):
            if who != whom and (whom, who) not in self.blocks:
                self.follows.add((who, whom))
        def block(self, who, whom):
            self.blocks.add((who, whom))
            self.follows.discard((whom, who))
        def friends(self, who):
            return sorted(b for a, b in self.follows if a == who and (b, a) in self.follows)
  slips: [[" and (b, a) in self.follows", ""], ["who != whom and ", ""], ["self.follows.discard((whom, who))", pass],
          [" and (whom, who) not in self.blocks", ""]]
Window:
  definition:
    arguments: {size: "int(1, 8)"}
    methods:
      add: {arguments: {value: "int(-100, 100)"}}
      reset:
      spread:
  reference: |
    class Window:
        def __init__(self, size):
            self.size, self.values = size, []
        def add(self, value):
            self.values = (self.values + [value])[-self.size :]
        def reset(self):
            self.values = []
        def spread(self):
            return max(self.values) - min(self.values) if self.values else None
  slips: [["[-self.size :]", "[-min(self.size, 5) :]"], ["self.values + [value]", "[v for v in self.values if v != value] + [value]"]]
