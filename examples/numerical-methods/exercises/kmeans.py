from numpy import array, ndarray, vstack
from numpy.linalg import lstsq, norm


def distances(centres: ndarray, points: ndarray, power: int = 2) -> ndarray:
    return norm(points[:, None] - centres, power, axis=2)


def step(centres: ndarray, points: ndarray, power: int = 2) -> ndarray:
    """The mean of an empty group is NaN, which lets a script put that centre anywhere."""
    groups = distances(centres, points, power).argmin(axis=1)
    return array([points[groups == k].mean(axis=0) for k in range(len(centres))])


def spread(centres: ndarray, points: ndarray) -> float:
    return (distances(centres, points).min(axis=1) ** 2).sum()


def spread_in_old_groups(centres: ndarray, previous: ndarray, points: ndarray) -> float:
    return ((points - centres[distances(previous, points).argmin(axis=1)]) ** 2).sum()


def spread_around_means(centres: ndarray, points: ndarray) -> float:
    """Holds however the groups were made: their sizes are those that make the centres their means."""
    sizes = lstsq(vstack([centres.T, [1, 1, 1]]), [*points.sum(axis=0), len(points)])[0]
    return (points**2).sum() - sizes @ (centres**2).sum(axis=1)


def points_and_centres(centres: ndarray, points: ndarray) -> ndarray:
    return vstack([points, centres])


def manhattan(centres: ndarray, points: ndarray) -> ndarray:
    return step(centres, points, power=1)


def total_distance(centres: ndarray, points: ndarray) -> float:
    return distances(centres, points).min(axis=1).sum()
