from collections import deque


class Net:
    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.birds: deque[str] = deque()

    def catch(self, bird: str) -> None:
        if len(self.birds) == self.capacity:
            raise OverflowError("the net is full")
        self.birds.append(bird)

    def release(self) -> str:
        return self.birds.popleft()

    def __len__(self) -> int:
        return len(self.birds)
