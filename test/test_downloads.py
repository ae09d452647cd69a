import pytest
import transformers

from spatial_nlu.world.downloads import OWL_VIT, SIGLIP


@pytest.mark.parametrize("download", [OWL_VIT, SIGLIP])
def test_the_listed_files_are_enough_whatever_else_is_in_the_cache(download, tmp_path):
    for name in download.files:
        (tmp_path / name).symlink_to(download.folder() / name)
    tokenizer = transformers.AutoTokenizer.from_pretrained(tmp_path)
    assert tokenizer.decode(tokenizer("a red mug").input_ids, skip_special_tokens=True).strip() == "a red mug"
