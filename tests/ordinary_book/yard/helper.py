RACKS = 6


class Yard:
    racks = RACKS

    def table(self):
        import pandas

        return pandas.DataFrame({"racks": [self.racks]})
