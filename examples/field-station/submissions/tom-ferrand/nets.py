class Net:
    def __init__(self, capacity):
        self.capacity, self.caught = capacity, []

    def catch(self, bird):
        if len(self) >= self.capacity:
            raise OverflowError("full")
        self.caught.append(bird)

    def release(self):
        return self.caught.pop()

    def __len__(self):
        return len(self.caught)
