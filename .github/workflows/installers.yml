name: Installers

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  licences:
    # Some wheels do not carry their licence's text, and the installers must.
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/upload-artifact@v4
        with:
          name: licence-texts
          path: /usr/share/common-licenses/

  build:
    needs: licences
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2022, macos-15, macos-15-intel, ubuntu-24.04]
    runs-on: ${{ matrix.os }}
    env:
      REPRODESK_LICENCE_TEXTS: ${{ github.workspace }}/build/licences
      SIGN_WINDOWS: ${{ secrets.WINDOWS_CERTIFICATE != '' && github.event_name != 'pull_request' }}
      SIGN_MACOS: ${{ secrets.MACOS_CERTIFICATE != '' && github.event_name != 'pull_request' }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v4
        with:
          name: licence-texts
          path: build/licences

      - name: Install OpenMP
        if: runner.os == 'macOS'
        run: |
          brew install libomp
          cp "$(brew --prefix libomp)/LICENSE.TXT" build/licences/libomp.txt
      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libegl1 libgl1 libxkbcommon-x11-0 libxcb-cursor0 \
            libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxcb-randr0

      - name: Test
        run: python packaging/run.py test

      - name: Load the Windows certificate
        if: runner.os == 'Windows' && env.SIGN_WINDOWS == 'true'
        shell: pwsh
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
          PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
        run: |
          $file = Join-Path $env:RUNNER_TEMP certificate.pfx
          [IO.File]::WriteAllBytes($file, [Convert]::FromBase64String($env:CERTIFICATE))
          $password = ConvertTo-SecureString $env:PASSWORD -AsPlainText -Force
          $loaded = Import-PfxCertificate $file Cert:\CurrentUser\My -Password $password
          Remove-Item $file
          "WINDOWS_CERTIFICATE_THUMBPRINT=$($loaded.Thumbprint)" >> $env:GITHUB_ENV
      - name: Load the Mac certificate
        if: runner.os == 'macOS' && env.SIGN_MACOS == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          IDENTITY: ${{ secrets.MACOS_SIGNING_IDENTITY }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
          APPLE_TEAM: ${{ secrets.APPLE_TEAM_ID }}
        run: |
          keychain=$RUNNER_TEMP/signing.keychain-db
          security create-keychain -p "$PASSWORD" "$keychain"
          security set-keychain-settings -t 7200 "$keychain"
          security unlock-keychain -p "$PASSWORD" "$keychain"
          base64 --decode <<< "$CERTIFICATE" > "$RUNNER_TEMP/certificate.p12"
          security import "$RUNNER_TEMP/certificate.p12" -k "$keychain" -P "$PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -k "$PASSWORD" "$keychain" > /dev/null
          security list-keychains -d user -s "$keychain" login.keychain-db
          echo "MACOS_SIGNING_IDENTITY=$IDENTITY" >> "$GITHUB_ENV"
          if [ -n "$APPLE_ID" ]; then
            xcrun notarytool store-credentials reprodesk \
              --apple-id "$APPLE_ID" --password "$APPLE_PASSWORD" --team-id "$APPLE_TEAM"
            echo "MACOS_NOTARY_PROFILE=reprodesk" >> "$GITHUB_ENV"
          fi

      - name: Build the installers and run their self-test
        run: python packaging/run.py installer
      - uses: actions/upload-artifact@v4
        with:
          name: reprodesk-${{ matrix.os }}
          path: dist/reprodesk*
