from setuptools import setup

setup(
    cffi_modules=["csrc/build_kernel.py:builder"],
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
