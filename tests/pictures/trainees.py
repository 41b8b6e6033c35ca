"""The pictures of the trainee's guide, and the README's row of phones."""

from base64 import b64encode
from random import Random

from dealer_trainer.drills.hands.duties import BringBetsIn
from tests.browser.in_the_box import Seated
from tests.browser.visits import PHONE, give
from tests.builders import dealt
from tests.school_builders import a_wrong_answer
from tests.web.actors import COOKIE, User
from tests.web.practice.own_plan import placed, take_part


def trainees_pictures(visits, db, simulated_trainee):
    lesson = visits.page("cdn-down", PHONE)
    lesson.goto("/learn/bring-in/1?deal=3")
    side_pots = dealt(1, seed=3, skills=("side-pots",), games=("stud",), players=8)
    in_class = visits.as_person(simulated_trainee, "cdn-down", PHONE)
    pictures = {"today": today(visits), "drill": drill(visits), "box": in_the_box(visits, db)}
    for name in ("progress", "class"):
        in_class.goto(f"/{name}")
        pictures[name] = in_class.screenshot()
    cutting = visits.round(side_pots, "cdn-down", PHONE, has_touch=True)
    row = [pictures["today"], lesson.screenshot(), cutting.screenshot(), pictures["box"]]
    return pictures | {"phones": side_by_side(visits, row)}


def today(visits):
    dealer = User(visits.app)
    placed(dealer, days=12)
    take_part(dealer, dealer.form("/", to="/today").send())
    page = visits.page("cdn-down", PHONE)
    page.context.add_cookies([{"name": COOKIE, "value": dealer.client.get_cookie(COOKIE).value, "url": visits.url}])
    page.goto("/")
    return page.screenshot()


def drill(visits):
    """A miss, with its ruling."""
    asked = dealt(10, seed=4, skills=("bring-in",), traps=("suit-order",), games=("stud",), players=5)
    page = visits.round(asked, "cdn-down", PHONE | {"height": 820})
    give(page, asked[0], a_wrong_answer(asked[0]))
    page.wait_for_selector("#verdict")
    return page.screenshot()


def in_the_box(visits, db):
    """A full table at the end of fifth street's betting."""
    visits.app.config["RANDOM"] = Random(3)
    page = visits.page("cdn-down", PHONE, has_touch=True)
    page.goto("/deal?pace=tap")
    page.get_by_text("With too few cards").click()
    page.get_by_role("button", name="Deal").click()
    page.wait_for_selector("#box")
    seated = Seated(page, db)
    stretches = seated.plan.stretches
    at = next(
        at for at, one in enumerate(stretches) if isinstance(one.duty, BringBetsIn) and one.moments[0].hand.street == 5
    )
    seated.deal(until=lambda place: place.stretch == at)
    seated.reach(max(len(stretches[at].moments) - 3, 0))
    page.evaluate("document.querySelector('[value=next]').hidden = true; scrollTo(0, 0)")
    page.mouse.move(0, 0)
    return page.screenshot()


def side_by_side(visits, shots):
    size = {"width": len(shots) * (PHONE["width"] + 16), "height": PHONE["height"] + 16}
    sheet = visits.browser.new_page(viewport=size)
    style = "margin: 7px; border: 1px solid #bbb; border-radius: 14px"
    images = "".join(f'<img style="{style}" src="data:image/png;base64,{b64encode(shot).decode()}">' for shot in shots)
    sheet.set_content(f'<body style="margin: 0; display: flex">{images}')
    return sheet.screenshot()
