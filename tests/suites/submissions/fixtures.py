import pytest
from work import Account


@pytest.fixture
def rich_account():
    return Account([1000])
