# shellcheck shell=bash
# Chooses the CUDA version that this machine's driver and card can run.
: "${cache:?source common.sh instead}"

readonly cuda12_oldest_driver=525
readonly cuda13_oldest_driver=580
readonly cuda13_oldest_card=75

# Prints "DRIVER, UUID, CAPABILITY" for each card. Old drivers do not know compute_cap.
query_cards() {
  local fields answer status
  for fields in driver_version,uuid,compute_cap driver_version,uuid; do
    status=0
    answer=$(timeout 20 "$1" "--query-gpu=$fields" --format=csv,noheader 2>/dev/null) || status=$?
    if ((status == 0)); then
      grep -E '^[0-9]+\.[0-9.]+, ' <<<"$answer" || true
      return 0
    fi
    ((status != 124)) || break
  done
  return "$status"
}

# nvidia-smi can take seconds to wake a card, so its answer is kept until a reboot or a new driver.
known_cards() {
  local tool stamp cards status=0 saved=$cache/cards-$HOSTNAME
  tool=$(command -v nvidia-smi) || tool=${WARPBOOK_WSL_LIB:-/usr/lib/wsl/lib}/nvidia-smi
  [[ -x $tool ]] || return 0

  stamp="$(cat /proc/sys/kernel/random/boot_id 2>/dev/null || true) $(stat -Lc '%s %Y' "$tool")"
  if [[ -f $saved && $(head -n 1 "$saved") == "$stamp" ]]; then
    tail -n +2 "$saved"
    return 0
  fi

  # A driver that is down, as between an update and the reboot, must not cost a second toolkit.
  cards=$(query_cards "$tool") || status=$?
  if ((status != 0)) && [[ -f $saved ]]; then
    cards=$(tail -n +2 "$saved")
  fi
  # A quick failure is worth another try at the next start; a hang is not.
  if ((status == 0 || status == 124)); then
    printf '%s\n%s\n' "$stamp" "$cards" >"$saved.$$"
    mv "$saved.$$" "$saved"
  fi
  printf '%s\n' "$cards"
}

# Keeps the cards that CUDA_VISIBLE_DEVICES names. If it names none, all of them count: hiding the
# GPU for one run must not change the toolkit.
visible_cards() {
  local cards=$1
  # CUDA numbers the fastest card first, for which the newest is the best guess available here.
  if [[ ${CUDA_DEVICE_ORDER:-} != PCI_BUS_ID ]]; then
    cards=$(LC_ALL=C sort -s -t, -k3,3nr <<<"$cards")
  fi
  awk -F', ' -v wanted="${CUDA_VISIBLE_DEVICES:-}" '
    BEGIN { count = split(wanted, names, ",") }
    {
      all = all $0 "\n"
      for (i = 1; i <= count; i++) {
        if (names[i] == (NR - 1) "" || (names[i] ~ /^GPU-/ && index($2, names[i]) == 1))
          named = named $0 "\n"
      }
    }
    END { printf "%s", named == "" ? all : named }' <<<"$cards"
}

# Prints the version, then a space and the reason.
choose_toolkit() {
  case ${WARPBOOK_CUDA:-} in
    "") ;;
    12.9 | 13.0)
      echo "$WARPBOOK_CUDA WARPBOOK_CUDA asks for it"
      return 0
      ;;
    *) die "WARPBOOK_CUDA is '$WARPBOOK_CUDA'." "Set it to 12.9 or 13.0, or unset it." ;;
  esac

  local cards driver newest
  cards=$(known_cards)
  if [[ -z $cards ]]; then
    echo "13.0 no NVIDIA card was found, and the simulator runs on either version"
    return 0
  fi
  driver=${cards%%,*}
  newest=$(visible_cards "$cards" |
    awk -F', ' '{ sub(/\./, "", $3); if ($3 + 0 > best) best = $3 + 0 } END { print best + 0 }')
  if ((${driver%%.*} < cuda12_oldest_driver)); then
    echo "12.9 driver $driver is older than the $cuda12_oldest_driver that CUDA 12 needs, so lessons" \
      "will run on the simulator until it is updated"
  elif ((${driver%%.*} < cuda13_oldest_driver)); then
    echo "12.9 driver $driver is older than the $cuda13_oldest_driver that CUDA 13 needs"
  elif ((newest > 0 && newest < cuda13_oldest_card)); then
    echo "12.9 the card is sm_$newest, and CUDA 13 starts at sm_$cuda13_oldest_card"
  else
    echo "13.0 the driver and the card support it"
  fi
}
