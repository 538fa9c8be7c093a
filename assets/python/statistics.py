StatisticsError = ValueError


def fmean(data):
    data = list(data)
    if not data:
        raise StatisticsError("mean requires at least one data point")
    return sum(data) / len(data)


def mean(data):
    data = list(data)
    result = fmean(data)
    is_whole = all([isinstance(value, int) for value in data]) and result == int(result)
    return int(result) if is_whole else result


def median(data):
    data = sorted(data)
    if not data:
        raise StatisticsError("no median for empty data")
    middle = len(data) // 2
    return data[middle] if len(data) % 2 else (data[middle - 1] + data[middle]) / 2
