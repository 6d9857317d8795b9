class Net:
    def __init__(self, capacity):
        self.room, self.caught = capacity, []

    def catch(self, bird):
        if len(self) >= self.room:
            raise OverflowError("the net is full")
        self.caught.insert(0, bird)

    def release(self):
        return self.caught.pop()

    def __len__(self):
        return len(self.caught)
