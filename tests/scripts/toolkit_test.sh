# shellcheck shell=bash
# shellcheck disable=SC2016 # The body of a stand-in expands when the stand-in runs.
# The choice between CUDA 12.9 and 13.0, against stand-in drivers.
: "${sandbox:?run through run_case.sh}" "${clone:?}"

# driver VERSION CAPABILITY...: an nvidia-smi with one card for each capability.
driver() {
  local capability index=0
  for capability in "${@:2}"; do
    echo "$1, GPU-$((index++))abc, $capability"
  done >"$sandbox/cards"
  stand_in nvidia-smi "cat '$sandbox/cards'"
  # An installation gives the file a new date.
  touch -d "@$((++installations))" "$sandbox/bin/nvidia-smi"
}
installations=0

# chooses VERSION [NAME=VALUE...]
chooses() {
  exits 0 "${@:2}" bash -euc "source '$clone/scripts/lib/common.sh'; choose_toolkit"
  [[ $(<"$sandbox/out") == "$1 "* ]] || fail "expected CUDA $1"
}

test_no_driver_takes_13() {
  chooses 13.0
}

test_driver_580_is_the_first_for_13() {
  driver 580.65.06 9.0
  chooses 13.0
  driver 575.57.08 9.0
  chooses 12.9
  has out "driver 575.57.08"
}

test_a_driver_older_than_525_still_gets_the_program() {
  manager micromamba
  driver 470.256.02 6.1
  echo 11.4 >"$sandbox/driver"
  start 0
  has err "driver 470.256.02 is older than the 525"
  has err "on the simulator"
  has out folder
  driver 525.60.13 6.1
  chooses 12.9
  lacks out simulator
}

test_a_toolkit_for_other_computers_is_installed_whatever_the_driver() {
  manager micromamba
  echo 12.2 >"$sandbox/driver"
  start 0 WARPBOOK_CUDA=13.0
}

test_sm_75_is_the_first_for_13() {
  driver 580.65.06 7.5
  chooses 13.0
  driver 580.65.06 7.0
  chooses 12.9
  has out sm_70
  driver 580.65.06 12.0
  chooses 13.0
}

test_the_newest_visible_card_decides() {
  driver 580.65.06 6.1 8.6
  chooses 13.0
  chooses 13.0 CUDA_VISIBLE_DEVICES=0
  chooses 12.9 CUDA_VISIBLE_DEVICES=1
  chooses 13.0 CUDA_VISIBLE_DEVICES=1,0
  chooses 12.9 CUDA_VISIBLE_DEVICES=0 CUDA_DEVICE_ORDER=PCI_BUS_ID
  chooses 12.9 CUDA_VISIBLE_DEVICES=GPU-0a
}

test_hiding_every_card_keeps_the_toolkit() {
  driver 580.65.06 6.1
  chooses 12.9 CUDA_VISIBLE_DEVICES=
  chooses 12.9 CUDA_VISIBLE_DEVICES=-1
}

test_a_driver_too_old_to_report_capability() {
  stand_in nvidia-smi '[[ $* != *compute_cap* ]] || exit 2; echo "470.256.02, GPU-0abc"'
  chooses 12.9
}

test_wsl_keeps_nvidia_smi_off_the_path() {
  driver 566.36 8.9
  mkdir "$sandbox/wsl"
  mv "$sandbox/bin/nvidia-smi" "$sandbox/wsl"
  chooses 12.9
}

test_the_driver_is_asked_once() {
  driver 580.65.06 6.1
  chooses 12.9
  chooses 12.9
  count calls nvidia-smi 1
}

test_a_driver_that_is_down_keeps_the_last_choice() {
  stand_in nvidia-smi 'echo "Failed to initialize NVML"; exit 18'
  chooses 13.0
  driver 580.65.06 6.1
  chooses 12.9
  stand_in nvidia-smi 'echo "Failed to initialize NVML"; exit 18'
  chooses 12.9
}

test_the_variable_overrides_the_driver() {
  driver 580.65.06 9.0
  chooses 12.9 WARPBOOK_CUDA=12.9
  lacks calls nvidia-smi
  start 2 WARPBOOK_CUDA=11
  has err "12.9 or 13.0"
}

test_the_choice_reaches_the_package_manager() {
  driver 580.65.06 6.1
  manager micromamba
  start 0
  has calls cuda-version=12.9
  lacks calls cuda-version=13.0
  has err sm_61
}
