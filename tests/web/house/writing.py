"""An instructor who writes questions, and trainees who answer them by their words."""

import re

from tests.web.actors import Teacher, accepted, id_in, plain

BUY_IN = "What is the least buy-in?"
QUIZ = f"""1. {BUY_IN}
a) Ten
b) Twenty
c) Fifty
Answer: b
Explanation: Twenty times the minimum.
Reference: Manual 3.2
Topic: Buy-ins

2. Which of these end a jackpot hand?
a) A misdeal *
b) A check-raise
c) Three players dealt in *
d) A split pot
Topic: Jackpot
"""


class Author(Teacher):
    def write(self, prompt=BUY_IN, choices=("Ten", "Twenty", "Fifty"), right="B", **more):
        fields = {f"choice-{letter}": choice for letter, choice in zip("ABCDEF", choices, strict=False)}
        return self.form("/teach/questions/new", "Save").send(prompt=prompt, right=list(right), **fields, **more)

    def paste(self, quiz=QUIZ, into="new"):
        """Returns the address that keeping them leads to: that of the set, if they go into one."""
        preview = accepted(self.form("/teach/questions/many").send(text=quiz))
        return accepted(self.form(preview).send(set=id_in(into))).request.path

    def question(self, prompt=BUY_IN):
        """The address at which it is edited."""
        rows = re.findall(r'<bdi id="prompt-(\d+)">(.*?)</bdi>', self.get("/teach/questions").text, re.S)
        return next(f"/teach/questions/{number}" for number, words in rows if plain(words) == prompt)

    def review(self, *topics):
        accepted(self.form(f"{self.classroom}/review").send(review=topics))

    def correction(self, assignment, *right):
        """The page that says whose marks move, if the first key in an assignment became these choices."""
        address = re.search(r'href="(/teach/questions/key/[^"]+)"', self.get(f"{assignment}/questions").text)[1]
        return self.get(f"{address}&explanation=Corrected." + "".join(f"&right={place}" for place in right))


def choices_on(page):
    """The letter of each choice on a question's page, by its words."""
    return {plain(words): letter for letter, words in re.findall(r"<b>([A-F])</b> <bdi>(.*?)</bdi>", page.text, re.S)}


def choose(user, address, *words):
    """Answer the question at an address. Returns the page that follows."""
    page = user.get(address)
    return accepted(user.post(page.request.path, {"answer": [choices_on(page)[one] for one in words]}))
