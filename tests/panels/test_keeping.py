from sfbkit_widgets.keeping import keep_last


def test_work_is_done_again_only_for_other_arguments():
    asked = []
    total = keep_last(lambda prices, count: asked.append(count) or count * sum(prices.values()))
    answers = [total({"a": 2}, 3), total({"a": 2}, 3), total({"a": 2}, 4), total({"a": 5}, 4)]
    assert (answers, asked) == ([6, 6, 8, 20], [3, 4, 4])
