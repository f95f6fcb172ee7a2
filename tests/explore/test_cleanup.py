"""What happens between cells, in a real kernel."""

import pytest
from jupyter_client import KernelManager
from jupyter_client.kernelspec import KernelSpecManager


@pytest.fixture(scope="module")
def run():
    manager = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    manager.start_kernel()
    client = manager.client()
    client.start_channels()
    client.wait_for_ready(60)

    def run(code):
        said = []
        reply = client.execute_interactive(
            code, output_hook=lambda m: said.append(m["content"].get("text", ""))
        )
        assert reply["content"]["status"] == "ok", reply
        return "".join(said)

    run("import course_utils as cu; from ipywidgets.widgets.widget import _instances")
    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def test_a_cell_that_runs_again_closes_its_own_widgets_and_no_others(run):
    run("kept = cu.explore.line(cu.load('cars'))")
    cell = (
        "pair = [cu.explore.descent(cu.load('houses')), cu.explore.table()]; print(len(_instances))"
    )
    assert run(cell) == run(cell) == run(cell)
    assert run("print(all(view.widget.comm for view in [kept, *pair]))") == "True\n"


def test_a_variable_that_holds_the_earlier_table_is_pointed_out(run):
    run("picker = cu.explore.table(); mine = picker.data")
    assert run("mine.m") == ""
    for change in (
        "picker.x.value = (1,)",
        "picker.settings['header'].value = 'top'",
    ):
        assert run("mine = picker.data") == ""
        run(change)
        assert "mine is still the earlier table" in run("mine.m")
