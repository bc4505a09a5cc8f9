RACKS = 6


def table():
    import pandas

    return pandas.DataFrame({"racks": [RACKS]})
