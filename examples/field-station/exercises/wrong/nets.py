from reference.nets import Net


class LastFirst(Net):
    def release(self) -> str:
        return self.birds.pop()
