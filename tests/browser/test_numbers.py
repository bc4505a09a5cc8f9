"""numpy gives a 64-bit machine's numbers on the site, and a callback can be stopped."""

import math

import numpy as np
from playwright.sync_api import expect
from support.reader import ready, settle

START = "a, b = np.arange(1, 21), np.array([2, 1, 2]) * 10**9; rng = np.random.default_rng(1); "
SUMS = [
    "x = np.prod(range(1, 21)), np.sum(b), b.sum(), sum(b), b.cumsum()[-1], np.diag(b).trace()",
    "x = 6**a, a**9, a * 10**10, 1 << 2 * a, a.cumprod(), (a > 3) * 2_000_000_000 * 2",
    "x = a[5] ** 20, 20 ** a[5], b[0] * b[1], np.power(2, 40), np.lcm.reduce(np.arange(1, 30))",
    "x = b @ b, b.dot(b), np.vdot(b, b), np.einsum('i,i', b, b), *np.convolve(b, b)",
    "x = np.outer(b, b)[:2, :2], np.linalg.matrix_power([[1, 1], [1, 0]], 80)",
    "x = (b * 1.5).astype(int), np.array(b * 3, int), np.arange(0, 9e9, 3e9, dtype=int)",
    "x = np.full(5, 255, np.uint8).prod(), *np.full(2, 2**31 + 1, np.uint32) * 2",
    "x = (np.arange(300_000) * 2 * 100_000).sum(), (np.ma.array(b, mask=[0, 1, 0]) * 3).sum()",
    "x = a[a % 3 + 1], a.take(a // 2), np.argsort(-a), np.where(a > 9, a * 2, 0)",
    "x = *np.repeat(a[:3], a[:3] + 1), *np.bincount(a % 4 + a % 3), *np.histogram(a * 2, 4)[0]",
    "x = *np.bincount(rng.integers(1, 7, 50)), *rng.choice(a, 5), *rng.binomial(a * 2, 0.5)",
    "x = np.random.RandomState(1).randint(1, 7, 20).cumprod()",
    "x = a; a += 5; a[:3] = b; np.add.at(a, [4, 4], 7); np.add(a, 1, out=a, where=a > 9)",
]
IN_PLACE = ["b *= 5", "b[:] = b * 5", "b.flat = b * 5", "np.add.at(b, [0], 10**9)", "b |= b * 5"]


def on_this_machine(line):
    exec(START + line, names := {"np": np})
    return str(np.asarray(names["x"]).tolist())


def test_integers_are_right_or_refused_and_typing_outlasts_a_reload_and_a_stop(ordinary_reader):
    page = ordinary_reader.open("numbers.html")
    expect(page.locator("live-widget[inert]")).to_have_count(0)
    page.get_by_role("slider").press("End")
    expect(page.get_by_text(f"ways {math.factorial(20)}")).to_be_visible()

    sums, answers = page.get_by_label("Sums"), page.locator("#cell-2 .widget-output pre")
    sums.fill("\n".join(START + line for line in SUMS + IN_PLACE))
    expect(answers).to_contain_text("dtype=np.int64")
    lines = answers.inner_text().splitlines()
    assert lines[: len(SUMS)] == list(map(on_this_machine, SUMS))
    assert ["does not fit" in line for line in lines[len(SUMS) :]] == [True] * len(IN_PLACE)

    shuttles = page.get_by_label("Shuttles on the")
    shuttles.fill("2")
    shuttles.blur()
    settle(page)
    page.reload()
    expect(shuttles).to_have_value("2")
    expect(page.locator("live-widget[inert]")).to_have_count(0)

    stop = page.get_by_role("button", name="Stop")
    expect(stop).to_have_count(0)
    sums.fill("while True: pass")
    stop.tap()
    ready(page)
    expect(stop).to_have_count(0)
    expect(page.locator("live-widget[inert]")).to_have_count(0)
    sums.fill("x = 6 * 7")
    expect(answers).to_have_text("42")
    expect(shuttles).to_have_value("2")
