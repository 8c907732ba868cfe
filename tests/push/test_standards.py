import time
from email.utils import formatdate

import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from app.push.origins import DEFAULT_ORIGINS, is_allowed, parse_origins
from app.push.responses import retry_delay
from tests.push_service import CURVE, decoded, decrypted


def test_the_tests_own_browser_reads_the_example_of_rfc_8291():
    key = ec.derive_private_key(int.from_bytes(decoded("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94")), CURVE)
    body = decoded(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK"
        "6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
    )
    assert (
        decrypted(body, key, decoded("BTBZMqHH6r4Tts7J_aSIgg"))
        == b"When I grow up, I want to be a watermelon"
    )


@pytest.mark.parametrize(
    ("endpoint", "listed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("HTTPS://FCM.googleapis.com:443/x", True),
        ("https://web.push.apple.com/Q", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/x", False),
        ("https://fcm.googleapis.com:8443/x", False),
        ("https://fcm.googleapis.com.example.test/x", False),
        ("https://fcm.googleapis.com@example.test/x", False),
        ("https://example.test\\@fcm.googleapis.com/x", False),
        ("https://example.test#.push.apple.com/x", False),
        ("https://notpush.apple.com/x", False),
        ("https://fcm.googleapis.com/x\r\nhost: y", False),
        ("", False),
    ],
)
def test_only_a_listed_origin_counts(endpoint, listed):
    assert is_allowed(endpoint, DEFAULT_ORIGINS) == listed


def test_the_setting_takes_origins_and_nothing_else():
    assert parse_origins(" https://A.test:443/ ,http://[::1]:81,") == ["https://a.test", "http://[::1]:81"]
    for setting in ("a.test", "https://a.test/push", "https://*", "*"):
        with pytest.raises(ValueError, match="give origins"):
            parse_origins(setting)


def test_waits_double_and_give_way_to_retry_after_in_both_its_forms():
    assert [int(retry_delay(failures, None)).bit_length() for failures in range(6)] == [1, 2, 3, 4, 5, 6]
    assert retry_delay(0, "120") == 120
    assert retry_delay(0, formatdate(time.time() + 120, usegmt=True)) == pytest.approx(120, abs=2)
    assert (retry_delay(0, "soon") < 2, retry_delay(1000, "9" * 400)) == (True, 24 * 3600)
