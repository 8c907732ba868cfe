import pytest

from pylos.computer.limits import free_in_control_groups


@pytest.mark.parametrize(
    ("own", "folder", "files", "free"),
    [
        ("0::/", "", {"max": 4000, "current": 3000, "stat": "anon 2500\ninactive_file 500"}, [1500]),
        ("0::/", "", {"max": "max", "current": 3000, "stat": ""}, []),
        ("0::/system.slice/pylos.service", "system.slice", {"max": 900, "current": 950, "stat": ""}, [0]),
        (
            "4:memory:/docker/1",
            "memory",
            {"limit_in_bytes": 4000, "usage_in_bytes": 1000, "stat": ""},
            [3000],
        ),
    ],
)
def test_a_containers_free_memory_is_its_limit_less_what_is_in_use(tmp_path, own, folder, files, free):
    (tmp_path / "proc/self").mkdir(parents=True)
    (tmp_path / "proc/self/cgroup").write_text(own)
    (group := tmp_path / "sys/fs/cgroup" / folder).mkdir(parents=True)
    for name, text in files.items():
        (group / f"memory.{name}").write_text(str(text))
    assert free_in_control_groups(tmp_path) == free
